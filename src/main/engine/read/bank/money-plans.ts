import type { ColumnRoles } from '../../../../shared/bank-reading.ts';
import { scanAmount } from '../text/amounts.ts';
import { currencyIn, currencyOf } from '../text/currencies.ts';
import { fold } from '../text/fold.ts';
import type { Clues } from './clues.ts';
import { type Column, withRole } from './columns.ts';
import { readFlags, readKinds } from './directions.ts';
import { cellAt, type Row } from './grid.ts';
import { DATE_ROLES, mayName } from './header-roles.ts';
import { best, count, sole } from './tally.ts';

/** One way to get the amounts from the columns. With a rank of 0 it is believed only if a balance proves it. */
export interface Plan {
  roles: ColumnRoles;
  rank: number;
}

const RANK = { billed: 9, signedAmount: 8, namedPair: 7, amount: 5, oneSide: 3, unnamed: 1 };
const MOST_UNNAMED = 8;
const SAMPLE_ROWS = 500;

export function proposePlans(clues: Clues, rows: Row[]): Plan[] {
  const { columns } = clues;
  const named = [...namedAmounts(columns, rows), ...namedPairs(columns, rows)];
  const proposed = [...named, ...unnamedPlans(clues, rows, named.length > 0)];
  // Where the kinds of a row are not all known, the balance may show the direction better.
  const undirected = proposed.flatMap(({ roles: { amount, direction } }) =>
    direction ? [{ roles: { amount }, rank: 0 }] : [],
  );
  const plans = [...proposed, ...undirected];
  const fee = best(withRole(columns, 'fee'), ({ exact }) => Number(exact));
  if (!fee) return plans;
  // A net amount includes its fee, and so does the charge for a purchase abroad.
  const separate =
    fee.exact && withRole(columns, 'billed_amount').every(({ header }) => !/\bnet/i.test(header));
  return plans.flatMap((plan) => [
    plan,
    { roles: { ...plan.roles, fee: fee.number }, rank: plan.rank && plan.rank + (separate ? 0.01 : -0.01) },
  ]);
}

const isNonZero = (row: Row, { number }: Column) => /[1-9１-９]/.test(cellAt(row, number));
const hasMinus = ({ values }: Column) => values.some((value) => scanAmount(value)?.sign === '-');

function namedAmounts(columns: Column[], rows: Row[]): Plan[] {
  const amounts = withRole(columns, 'billed_amount', 'amount');
  return amounts.map((column) => {
    const roles = singleColumn(column, columns, rows);
    const second = amounts.find((other) => isSecondCurrency(column, other, rows));
    const covered =
      rows.length === 0
        ? 1
        : count(rows, (row) => isNonZero(row, column) || (second && isNonZero(row, second))) / rows.length;
    const signed =
      hasMinus(column) &&
      withRole(columns, 'foreign').length + amounts.length === 1 &&
      sameAsPair(column, columns, rows);
    const base = column.role === 'billed_amount' ? RANK.billed : signed ? RANK.signedAmount : RANK.amount;
    const rank =
      (covered < 0.5 ? RANK.oneSide : base) +
      inOneCurrency(column, columns) +
      (column.exact ? 0.2 : 0) +
      Math.round(covered * 5) / 50;
    const leads = !second || column.number < second.number;
    return { roles: { ...roles, ...(second && { second_amount: second.number }) }, rank: leads ? rank : 0 };
  });
}

/** Some banks print the signed amount and repeat it in columns for money in and out. */
function sameAsPair(amount: Column, columns: Column[], rows: Row[]): boolean {
  const sides = withRole(columns, 'debit', 'credit');
  const digits = (row: Row, { number }: Column) => scanAmount(cellAt(row, number))?.digits;
  return rows.slice(0, 200).every((row) => sides.some((side) => digits(row, side) === digits(row, amount)));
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
  const beside = [columns[amount.number], columns[amount.number - 2]].find(isCurrency);
  const inCells = new Set(amount.values.map((value) => scanAmount(value)?.currency));
  return (beside?.distinct ?? inCells.size) > 1 ? -0.6 : 0;
}

function singleColumn(amount: Column, columns: Column[], rows: Row[]): ColumnRoles {
  const direction = findDirection(amount, columns, rows);
  return { amount: amount.number, ...(direction && { direction: direction.number }) };
}

/** A column that says which way amounts go. Amounts that carry their own sign need none. */
function findDirection(amount: Column, columns: Column[], rows: Row[]): Column | undefined {
  if (amount.values.some((value) => scanAmount(value)?.flag)) return undefined;
  const valuesOf = ({ number }: Column) =>
    rows.map((row) => cellAt(row, number)).filter((cell) => cell !== '');
  const nearest = columns
    .filter(
      ({ shape, distinct, role }) =>
        (shape === 'text' || role === 'direction') &&
        distinct <= 20 &&
        role !== 'status' &&
        role !== 'counterparty',
    )
    .sort((a, b) => Math.abs(a.number - amount.number - 0.1) - Math.abs(b.number - amount.number - 0.1));
  const flagged = nearest.filter(
    (column) =>
      (column.role !== 'description' || column.distinct > 1 || rows.length > 2) &&
      readFlags(valuesOf(column)),
  );
  const flags = best(flagged, ({ role, distinct }) => Number(role === 'direction') + Number(distinct > 1));
  const negative = (row: Row) => scanAmount(cellAt(row, amount.number))?.sign === '-';
  if (flags) {
    const meanings = readFlags(valuesOf(flags))!;
    const debits = rows.filter((row) => meanings.get(cellAt(row, flags.number)) === -1);
    return !rows.some(negative) || count(debits, negative) * 2 < debits.length ? flags : undefined;
  }
  if (rows.some((row) => scanAmount(cellAt(row, amount.number))?.sign)) return undefined;
  return nearest.find((column) => {
    if (column.role === 'direction') return column.shape === 'text';
    if (column.role !== 'type' || /categor|kategor/.test(fold(column.header)) || column.filled < 1)
      return false;
    if (column.values.every((value) => fold(value) === 'payment')) return false;
    const kinds = readKinds(column.values);
    return kinds.size * 2 > column.distinct || new Set(kinds.values()).size === 2;
  });
}

function namedPairs(columns: Column[], rows: Row[]): Plan[] {
  const pick = (...roles: ('debit' | 'credit' | 'payment')[]) =>
    withRole(columns, ...roles).sort((a, b) => b.filled - a.filled);
  // `Payments` stand opposite `Charges` on a card, and opposite `Deposits` on an account.
  const debits = pick('debit').length > 0 ? pick('debit') : pick('payment');
  const credits = pick('credit').length > 0 || pick('debit').length === 0 ? pick('credit') : pick('payment');
  if (debits.length === 0 || credits.length === 0) {
    return [...debits, ...credits].map((side) => oneSide(side, debits.includes(side), columns, rows));
  }
  return debits.slice(0, 3).flatMap((debit, index) => {
    const credit =
      credits.find(({ header }) => currencyIn(header) === currencyIn(debit.header)) ?? credits[0]!;
    return [
      {
        roles: { debit: debit.number, credit: credit.number },
        rank: RANK.namedPair + (debit.exact ? 0.2 : 0) - index / 10,
      },
    ];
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
  const [debit, credit] = isDebit ? [side, partner] : [partner, side];
  return {
    roles: { ...(debit && { debit: debit.number }), ...(credit && { credit: credit.number }) },
    rank: partner ? RANK.namedPair : RANK.oneSide,
  };
}

function areExclusive(a: Column, b: Column, rows: Row[]): boolean {
  return count(rows, (row) => isNonZero(row, a) !== isNonZero(row, b)) >= rows.length * 0.9;
}

/** Columns with no known name, judged by how much their values look like money. */
function unnamedPlans(clues: Clues, rows: Row[], anyNamed: boolean): Plan[] {
  const numbers = clues.columns
    .filter((column) => column.shape === 'number' && !column.role && moneyLikeness(column) > 0)
    .slice(0, MOST_UNNAMED);
  const sample = rows.slice(0, SAMPLE_ROWS);
  // With too few rows to prove a balance, go by custom: it ends the row, after the amount.
  const step = numbers.at(-1) === clues.columns.at(-1) ? 0.05 : 0;
  const likeness = (column: Column) =>
    rows.length < 3 ? (hasMinus(column) ? 1 : 0.7) - numbers.indexOf(column) * step : moneyLikeness(column);
  const filled = (column: Column) => count(sample, (row) => isNonZero(row, column)) / sample.length;
  const singles = numbers
    .filter((column) => filled(column) > 0.5)
    .map((column, index) => ({
      roles: singleColumn(column, clues.columns, rows),
      rank: likeness(column) * filled(column) - (repeatsElsewhere(column, numbers, sample) ? index / 100 : 0),
    }));
  const isUnused = ({ role, number }: Column) =>
    !role && sample.every((row) => /^-?$/.test(cellAt(row, number)));
  const sides = clues.columns.filter((column) => numbers.includes(column) || isUnused(column));
  const pairs = sides
    .slice(1)
    .flatMap((second, index) => unnamedPair(sides[index]!, second, clues.columns, sample, likeness) ?? []);
  const trust = anyNamed || !mayBeStatement(clues) ? 0 : RANK.unnamed;
  return [...singles, ...pairs].map(({ roles, rank }) => ({ roles, rank: rank * trust }));
}

/** Dates and numbers alone are any series of measurements; a statement also says what each row was for. */
function mayBeStatement({ columns, table }: Clues): boolean {
  const understood = table.headers.some((header) => mayName(header, DATE_ROLES));
  return understood
    ? withRole(columns, 'description', 'counterparty', 'payee').length > 0
    : columns.some(({ shape }) => shape === 'text');
}

/** Two neighbours of which each row fills one. Money out stands first unless a minus says otherwise. */
function unnamedPair(
  first: Column,
  second: Column,
  columns: Column[],
  rows: Row[],
  likeness: (column: Column) => number,
): Plan | undefined {
  if (second.number > first.number + 2 || !areExclusive(first, second, rows)) return undefined;
  const filled = [first, second].filter(({ shape }) => shape !== 'empty');
  const lone = sole(filled);
  if (lone && (hasMinus(lone) || second.number > first.number + 1 || findDirection(lone, columns, rows)))
    return undefined;
  const [debit, credit] =
    hasMinus(second) && !hasMinus(first) && second.filled > first.filled ? [second, first] : [first, second];
  const edge = lone === second ? -0.005 : lone ? 0.005 : 0.02;
  return {
    roles: { debit: debit.number, credit: credit.number },
    rank: Math.max(0, ...filled.map(likeness)) + edge,
  };
}

/** Card statements of Japan print a purchase and, further on, the part of it that is paid this month. */
function repeatsElsewhere(column: Column, numbers: Column[], rows: Row[]): boolean {
  return numbers.some(
    (other) =>
      other !== column &&
      count(rows, (row) => cellAt(row, other.number) === cellAt(row, column.number)) * 2 > rows.length,
  );
}

/** From 0 for what cannot be money (ids, counters, account numbers) to 1 for signed numbers with cents. */
function moneyLikeness({ values, distinct, filled }: Column): number {
  const amounts = values.flatMap((value) => scanAmount(value) ?? []);
  const whole = amounts.filter(({ digits }) => /^\d+$/.test(digits));
  if (amounts.length === 0 || whole.some(({ digits }) => /^0\d|^\d{10}/.test(digits))) return 0;
  const signed = amounts.some(({ sign, flag }) => sign !== '' || flag) ? 0.3 : 0;
  if (amounts.some(({ digits }) => /[.,]\d{4}/.test(digits) && !digits.endsWith('00'))) return 0.1;
  if (whole.length < amounts.length || amounts[0]!.currency) return 0.7 + signed;
  const counts = whole.every(
    ({ digits }, index) => digits.length < 3 || Math.abs(Number(digits) - Number(whole[0]!.digits)) === index,
  );
  const sameLength =
    whole.length > 3 &&
    whole.every(({ digits }) => digits.length === whole[0]!.digits.length && digits.length > 5);
  return (counts || sameLength || distinct === 1) && values.length > 1 && filled > 0.9
    ? signed
    : 0.3 + signed;
}
