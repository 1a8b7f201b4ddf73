import { scanAmount } from '../../text/amounts.ts';
import { currencyIn, currencyOf } from '../../text/currencies.ts';
import { type Column, withRole } from '../table/columns.ts';
import type { Row } from '../table/grid.ts';
import { count } from '../tally.ts';
import { areExclusive, digitsAt, hasMinus, isNonZero, type Plan, RANK, singleColumn } from './plan.ts';

/** The plans that the headers suggest. */
export function namedPlans(columns: Column[], rows: Row[]): Plan[] {
  const amounts = withRole(columns, 'billed_amount', 'amount');
  return [
    ...amounts.map((amount) => namedAmount(amount, amounts, columns, rows)),
    ...namedPairs(columns, rows),
    ...amounts.flatMap((amount, index) => splitAmount(amount, amounts[index + 1], rows) ?? []),
  ];
}

/** Two neighbouring amounts that share the rows between them are money out and in, in words that are not known. */
function splitAmount(first: Column, second: Column | undefined, rows: Row[]): Plan | undefined {
  if (second?.number !== first.number + 1 || currencyIn(first.header) !== currencyIn(second.header))
    return undefined;
  const isUsed = (column: Column) => rows.some((row) => isNonZero(row, column));
  if (first.exact || second.exact || !isUsed(first) || !isUsed(second) || !areExclusive(first, second, rows))
    return undefined;
  return {
    roles: { debit: first.number, credit: second.number },
    rank: RANK.billed + 1 - first.number / 100,
  };
}

function namedAmount(column: Column, amounts: Column[], columns: Column[], rows: Row[]): Plan {
  const roles = singleColumn(column, columns, rows);
  const second = amounts.find((other) => isSecondCurrency(column, other, rows));
  if (second && second.number < column.number) return { roles, rank: 0 };
  const withMoney = count(rows, (row) => isNonZero(row, column) || (second && isNonZero(row, second)));
  const share = rows.length === 0 ? 1 : withMoney / rows.length;
  const merits = inOneCurrency(column, columns) + (column.exact ? 0.2 : 0) + Math.round(share * 5) / 50;
  return {
    roles: { ...roles, ...(second && { second_amount: second.number }) },
    rank: (share < 0.5 ? RANK.oneSide : kindOf(column, columns, rows)) + merits,
  };
}

/** A plain amount gives way to debit and credit columns, since beside them it is often in a foreign currency. */
function kindOf(amount: Column, columns: Column[], rows: Row[]): number {
  if (amount.role === 'billed_amount') return RANK.billed;
  return hasMinus(amount) && sameAsPair(amount, columns, rows) ? RANK.signedAmount : RANK.amount;
}

/** Some banks print the signed amount and repeat it in columns for money in and out. */
function sameAsPair(amount: Column, columns: Column[], rows: Row[]): boolean {
  const sides = withRole(columns, 'debit', 'credit');
  return (
    sides.length > 0 &&
    rows.slice(0, 200).every((row) => sides.some((side) => digitsAt(row, side) === digitsAt(row, amount)))
  );
}

/** `CAD$` beside `USD$`: each row has an amount in one of them. */
function isSecondCurrency(first: Column, second: Column, rows: Row[]): boolean {
  const [a, b] = [currencyIn(first.header), currencyIn(second.header)];
  return (
    a !== null &&
    b !== null &&
    a !== b &&
    !rows.some((row) => isNonZero(row, first) && isNonZero(row, second))
  );
}

/** Of two amounts, the billed one is that whose currency never changes. */
function inOneCurrency(amount: Column, columns: Column[]): number {
  if (currencyIn(amount.header)) return 0.6;
  const isCurrency = (column: Column | undefined) =>
    column?.shape === 'text' && currencyOf(column.values[0]!) !== undefined;
  // A currency that stands between two amounts is the first one's.
  const isFirst = withRole(columns, 'amount', 'foreign').every(({ number }) => number >= amount.number);
  const beside = [columns[amount.number], isFirst ? columns[amount.number - 2] : undefined].find(isCurrency);
  const [earlier, before] = [columns[amount.number - 3], columns[amount.number - 2]];
  if (before?.role === 'foreign' && isCurrency(before) && earlier?.shape !== 'number') return -0.6;
  const inCells = new Set(amount.values.map((value) => scanAmount(value)?.currency));
  return (beside?.distinct ?? inCells.size) > 1 ? -0.6 : 0;
}

/** The statement's total of debits or credits may stand on every row. */
const repeatsTotal = ({ distinct, filled, values }: Column) =>
  distinct === 1 && filled === 1 && values.length > 1 && /[1-9]/.test(values[0]!);

function namedPairs(columns: Column[], rows: Row[]): Plan[] {
  const pick = (...roles: ('debit' | 'credit' | 'payment')[]) =>
    withRole(columns, ...roles).sort(
      (a, b) => Number(repeatsTotal(a)) - Number(repeatsTotal(b)) || b.filled - a.filled,
    );
  // `Payments` stand opposite `Charges` on a card, and opposite `Deposits` on an account.
  const debits = pick('debit').length > 0 ? pick('debit') : pick('payment');
  const credits = pick('credit').length > 0 || pick('debit').length === 0 ? pick('credit') : pick('payment');
  if (debits.length === 0 || credits.length === 0) {
    return [...debits, ...credits].map((side) => oneSide(side, debits.includes(side), columns, rows));
  }
  return debits.slice(0, 3).map((debit, index) => {
    const credit =
      credits.find(({ header }) => currencyIn(header) === currencyIn(debit.header)) ?? credits[0]!;
    const rank = RANK.namedPair + (debit.exact ? 0.2 : 0) - index / 10 - Number(repeatsTotal(debit)) / 2;
    return { roles: { debit: debit.number, credit: credit.number }, rank };
  });
}

/** A lone debit or credit column. Its partner may stand next to it under a name that the vocabulary lacks. */
function oneSide(side: Column, isDebit: boolean, columns: Column[], rows: Row[]): Plan {
  const partner = [columns[side.number], columns[side.number - 2]].find(
    (other) =>
      other &&
      other.shape === 'number' &&
      (!other.role || other.role === 'amount') &&
      areExclusive(side, other, rows),
  );
  // One word of a longer header is too little to say that all of a file's money went one way.
  if (!partner && !side.exact && !isDebit)
    return { roles: singleColumn(side, columns, rows), rank: RANK.oneSide };
  const [debit, credit] = isDebit ? [side, partner] : [partner, side];
  return {
    roles: { ...(debit && { debit: debit.number }), ...(credit && { credit: credit.number }) },
    rank: partner ? RANK.namedPair : RANK.oneSide,
  };
}
