import { scanAmount } from '../../text/amounts.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, withRole } from '../table/columns.ts';
import { cellAt, type Row } from '../table/grid.ts';
import { count, sole } from '../tally.ts';
import { DATE_ROLES, mayName } from '../words/header-roles.ts';
import { areExclusive, hasMinus, isNonZero, type Plan, RANK, singleColumn } from './plan.ts';

const MOST_UNNAMED = 8;
const SAMPLE_ROWS = 500;

/** Columns with no known name, judged by how much their values look like money. */
export function unnamedPlans(clues: Clues, rows: Row[], anyNamed: boolean): Plan[] {
  const numbers = clues.columns
    .filter((column) => column.shape === 'number' && !column.role && moneyLikeness(column) > 0)
    .slice(0, MOST_UNNAMED);
  const sample = rows.slice(0, SAMPLE_ROWS);
  // With too few rows to prove a balance, go by custom: it ends the row, after the amount.
  const step = numbers.length === 2 && numbers[1] === clues.columns.at(-1) ? 0.05 : 0;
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
  if (
    lone &&
    (hasMinus(lone) || second.number > first.number + 1 || singleColumn(lone, columns, rows).direction)
  )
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
