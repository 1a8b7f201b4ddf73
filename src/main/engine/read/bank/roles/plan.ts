import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { scanAmount } from '../../text/amounts.ts';
import { fold } from '../../text/fold.ts';
import type { Column } from '../table/columns.ts';
import { cellAt, type Row } from '../table/grid.ts';
import { best, count } from '../tally.ts';
import { isPayment, readFlags, readKinds } from '../words/directions.ts';

/** One way to get the amounts from the columns. With a rank of 0 it is believed only if a balance proves it. */
export interface Plan {
  roles: ColumnRoles;
  rank: number;
}

/** Each kind of plan has a whole rank. Fractions are added to order the plans of one kind. */
export const RANK = { billed: 9, signedAmount: 8, namedPair: 7, amount: 5, oneSide: 3, unnamed: 1 };

const MOST_KINDS = 20;

export const isNonZero = (row: Row, { number }: Column) => /[1-9１-９]/.test(cellAt(row, number));

export const digitsAt = (row: Row, { number }: Column) => scanAmount(cellAt(row, number))?.digits;

export const hasMinus = ({ values }: Column) => values.some((value) => scanAmount(value)?.sign === '-');

/** Whether nearly every row has money in just one of the two, and none has the same in both. */
export function areExclusive(a: Column, b: Column, rows: Row[]): boolean {
  if (rows.some((row) => isNonZero(row, a) && digitsAt(row, a) === digitsAt(row, b))) return false;
  return count(rows, (row) => isNonZero(row, a) !== isNonZero(row, b)) >= rows.length * 0.9;
}

/** One column of amounts, with the column that says which way they go if they need one. */
export function singleColumn(amount: Column, columns: Column[], rows: Row[]): ColumnRoles {
  const direction = findDirection(amount, columns, rows);
  return { amount: amount.number, ...(direction && { direction: direction.number }) };
}

function findDirection(amount: Column, columns: Column[], rows: Row[]): Column | undefined {
  if (amount.values.some((value) => scanAmount(value)?.flag)) return undefined;
  const distance = ({ number }: Column) => Math.abs(number - amount.number - 0.1);
  const candidates = columns.filter(mayHoldDirection).sort((a, b) => distance(a) - distance(b));
  const flagsOf = ({ number }: Column) => readFlags(rows.map((row) => cellAt(row, number)).filter(Boolean));
  const flagged = candidates.filter(
    (column) => (column.role !== 'description' || rows.length > 1) && flagsOf(column),
  );
  const flags = best(flagged, ({ role, distinct }) => Number(role === 'direction') + Number(distinct > 1));
  const signOf = (row: Row) => scanAmount(cellAt(row, amount.number))?.sign;
  if (!flags)
    return rows.some(signOf)
      ? undefined
      : (candidates.find(holdsKinds) ?? minusBeside(amount, columns, rows));

  // Where the debits carry a minus, the amounts speak for themselves.
  const isNegative = (row: Row) => signOf(row) === '-';
  const meanings = flagsOf(flags)!;
  const debits = rows.filter((row) => meanings.get(cellAt(row, flags.number)) === -1);
  return !rows.some(isNegative) || count(debits, isNegative) * 2 < debits.length ? flags : undefined;
}

/** An unnamed neighbour that has a minus on some rows and nothing on the others. A placeholder would be on all. */
function minusBeside({ number, filled }: Column, columns: Column[], rows: Row[]): Column | undefined {
  const has = (column: Column, cell: string) => rows.some((row) => cellAt(row, column.number) === cell);
  return [columns[number], columns[number - 2]].find(
    (column) =>
      filled === 1 && column?.shape === 'empty' && !column.role && has(column, '-') && has(column, ''),
  );
}

function mayHoldDirection({ shape, distinct, role }: Column): boolean {
  // A column of nothing but minus signs looks empty.
  if (role === 'direction' && shape === 'empty') return true;
  return shape === 'text' && distinct <= MOST_KINDS && role !== 'status' && role !== 'counterparty';
}

/** A column of words such as `Purchase` and `Refund`. Categories are the user's own, and say nothing for sure. */
function holdsKinds({ role, header, filled, values, distinct }: Column): boolean {
  if (role === 'direction') return distinct > 0;
  if (role !== 'type' || /[ck]ategor/.test(fold(header)) || filled < 1) return false;
  if (values.every(isPayment)) return false;
  const kinds = readKinds(values);
  return kinds.size * 2 > distinct || new Set(kinds.values()).size === 2;
}
