import type { ColumnRoles, DecimalMark } from '../../../../../shared/bank-reading.ts';
import { abs, scanAmount, toMoney, type WrittenAmount } from '../../text/amounts.ts';
import { cellAt, isBlank, type Row } from '../table/grid.ts';
import { type Direction, readFlags, readKinds } from '../words/directions.ts';

/** A row's money, before the file's sign convention is applied. */
export type RowAmount =
  | { kind: 'money'; money: bigint; fee: bigint; column: number; currency: string | null }
  | { kind: 'blank' }
  | { kind: 'unreadable' | 'undirected'; column: number };

export interface AmountReader {
  read: (row: Row) => RowAmount;
  /** Whether the rows themselves say which way the money goes, by a flag in or beside the amount. */
  flagged: boolean;
}

const SAMPLE_ROWS = 2000;

/** `rows` are the table's transactions: how one row is read depends on how the others are written. */
export function amountReader(roles: ColumnRoles, mark: DecimalMark, rows: readonly Row[]): AmountReader {
  const sample = rows.slice(0, SAMPLE_ROWS);
  const { directionOf, flagged } = directionReader(roles, rows);
  const parts: { column: number; factor: (row: Row, amount: WrittenAmount) => number | undefined }[] = [];
  for (const column of [roles.amount, roles.second_amount]) {
    if (!column) continue;
    const usual = (direction: Direction) =>
      usualSign(
        sample.filter((row) => directionOf(row) === direction),
        column,
        direction,
      );
    const factors = flagged ? { [-1]: -usual(-1), 1: usual(1) } : undefined;
    parts.push({ column, factor: (row) => (factors ? factors[directionOf(row) as Direction] : 1) });
  }
  for (const [column, direction] of [
    [roles.debit, -1],
    [roles.credit, 1],
  ] as const) {
    // A column that stands alone holds its own refunds, and those are the ones with a minus.
    const onTie = roles.debit && roles.credit ? direction : 1;
    const factor = column ? direction * usualSign(sample, column, onTie) : 0;
    if (column) parts.push({ column, factor: () => factor });
  }
  const feeSign = roles.fee ? BigInt(usualSign(sample, roles.fee, -1)) : 1n;

  function read(row: Row): RowAmount {
    let found: Extract<RowAmount, { kind: 'money' }> | undefined;
    for (const { column, factor } of parts) {
      const cell = cellAt(row, column);
      if (isBlank(cell)) continue;
      const amount = scanAmount(cell);
      const value = amount && toMoney(amount, mark);
      if (!amount || value === null) return { kind: 'unreadable', column };
      const by = value === 0n ? 1 : factor(row, amount);
      if (by === undefined) return { kind: 'undirected', column };
      const money = by < 0 ? -value : value;
      if (!found || found.money === 0n)
        found = { kind: 'money', money, fee: 0n, column, currency: amount.currency };
      else if (column !== roles.second_amount) found.money += money;
      else if (money !== 0n) return { kind: 'unreadable', column };
    }
    const feeCell = cellAt(row, roles.fee);
    if (!roles.fee || isBlank(feeCell)) return found ?? { kind: 'blank' };
    const fee = readMoney(feeCell, mark);
    if (fee === null) return { kind: 'unreadable', column: roles.fee };
    if (!found && fee === 0n) return { kind: 'blank' };
    return { kind: 'money', money: 0n, column: roles.fee, currency: null, ...found, fee: fee * feeSign };
  }
  return { read, flagged };
}

/** A balance or a fee, which some banks write with the other decimal mark. `Dr` makes a balance a debt. */
export function readMoney(cell: string, mark: DecimalMark): bigint | null {
  const amount = scanAmount(cell);
  const money = amount && (toMoney(amount, mark) ?? toMoney(amount, mark === '.' ? ',' : '.'));
  return money !== null && amount?.flag === 'debit' ? -abs(money) : money;
}

/** Debits may all be written with a minus or all without. One that differs from the rest is a reversal. */
function usualSign(rows: readonly Row[], column: number, onTie: Direction): Direction {
  let net = 0;
  for (const row of rows) {
    const amount = scanAmount(cellAt(row, column));
    if (amount && /[1-9]/.test(amount.digits)) net += amount.sign === '-' ? -1 : 1;
  }
  return net === 0 ? onTie : net < 0 ? -1 : 1;
}

interface DirectionReader {
  directionOf: (row: Row) => Direction | undefined;
  flagged: boolean;
}

/** Where only one way is ever marked, as by a `CR` on a card's refunds, unmarked rows go the other way. */
function directionReader(roles: ColumnRoles, rows: readonly Row[]): DirectionReader {
  const inColumn = roles.direction && roles.direction !== roles.balance;
  const byPlus = !inColumn && marksOnlyCredits(roles, rows);
  const markOf = (row: Row) => {
    if (inColumn) return cellAt(row, roles.direction);
    const cell = cellAt(row, roles.amount);
    if (byPlus) return cell.includes('+') ? '+' : '';
    return /[a-z]/i.test(cell) ? (scanAmount(cell)?.flag ?? '') : '';
  };
  const marks = roles.amount ? rows.map(markOf).filter(Boolean) : [];
  const meanings = readFlags(marks) ?? readKinds(marks);
  const ways = new Set(meanings.values());
  if (ways.size === 1 && new Set(marks).size === 1) meanings.set('', ways.has(1) ? -1 : 1);
  return { directionOf: (row) => meanings.get(markOf(row)), flagged: marks.length > 0 };
}

/** Some amounts have a plus, the others no sign, and none a minus. */
function marksOnlyCredits({ amount }: ColumnRoles, rows: readonly Row[]): boolean {
  const signs = new Set<string>();
  for (const row of rows) {
    const written = scanAmount(cellAt(row, amount));
    if (written?.sign === '-' || written?.flag) return false;
    if (written && /[1-9]/.test(written.digits)) signs.add(written.sign);
  }
  return signs.size === 2;
}
