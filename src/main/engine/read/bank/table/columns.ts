import { scanAmount } from '../../text/amounts.ts';
import { scanDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { commonest, count, sole } from '../tally.ts';
import {
  DATE_ROLES,
  type HeaderMatch,
  headerMatches,
  mayName,
  MONEY_ROLES,
  roleOf,
  type Shape,
} from '../words/header-roles.ts';
import { type HeaderRole, phrases } from '../words/vocabulary.ts';
import { cellAt, isBlank, isDate, type Row } from './grid.ts';
import type { Table } from './tables.ts';

/** What the header and the values of one column say about it. */
export interface Column {
  /** Counted from 1. */
  number: number;
  header: string;
  shape: Shape;
  role: HeaderRole | undefined;
  exact: boolean;
  /** The first values that are not blank. */
  values: string[];
  distinct: number;
  /** The share of rows that have a value, from 0 to 1. */
  filled: number;
}

const SAMPLE_VALUES = 60;
const TELLING_VALUES = 20;

/** The number of cells that most transactions have. */
function usualWidth(table: Table): number {
  return Math.max(table.headers.length, commonest(table.data.map((row) => row.cells.length)) ?? 0);
}

export function profileColumns(table: Table): Column[] {
  const width = usualWidth(table);
  // Where a row's last cells are left out when empty, a longer row is not a broken one.
  const ragged = table.headers.length === 0 && table.data.some((row) => row.cells.length < width);
  const regular = table.data.filter((row) => ragged || row.cells.length <= width);
  const columns = Array.from({ length: width }, (_, index) =>
    profile(index + 1, table.headers[index] ?? '', regular),
  );
  // An amount in cents is the amount only where no column has it in whole units.
  const cents = withRole(columns, ...MONEY_ROLES).length === 0 ? sole(columns.filter(isInCents)) : undefined;
  if (cents) cents.role = 'amount';
  return columns;
}

export function isInCents({ header, shape }: Column): boolean {
  return shape === 'number' && mayName(header, ['amount']) && phrases('in_cents').findIn(fold(header)) !== '';
}

function profile(number: number, header: string, rows: Row[]): Column {
  const values: string[] = [];
  let filled = 0;
  for (const row of rows) {
    const cell = cellAt(row, number);
    if (!isBlank(cell) && filled++ < SAMPLE_VALUES) values.push(cell);
  }
  const shape = shapeOf(header, values);
  const match = checkedRole(header, shape, values);
  return {
    number,
    header,
    shape,
    role: match?.role,
    exact: match?.exact ?? false,
    values,
    distinct: new Set(values).size,
    filled: rows.length === 0 ? 0 : filled / rows.length,
  };
}

/** A term that a header merely contains gives way to the look of the values. */
function checkedRole(header: string, shape: Shape, values: string[]): HeaderMatch | undefined {
  const match = roleOf(header, shape);
  if (!match || match.exact || shape !== 'number') return match;
  if (match.role === 'ignore') return values.some((value) => /[.,]\d{2,3}$/.test(value)) ? undefined : match;
  return values.every((value) => /^\d{12,}$/.test(value)) ? { role: 'ignore', exact: false } : match;
}

function shapeOf(header: string, values: string[]): Shape {
  if (values.length === 0) return 'empty';
  const share = (test: (value: string) => unknown) => {
    // Most columns are all of one kind, which a few values show.
    const passed = count(values.slice(0, TELLING_VALUES), test);
    return values.length > TELLING_VALUES && passed % TELLING_VALUES === 0
      ? passed / TELLING_VALUES
      : count(values, test) / values.length;
  };
  const namesMoney = mayName(header, [...MONEY_ROLES, 'balance']);
  const namesDate = mayName(header, DATE_ROLES);
  const namesOther = !namesDate && headerMatches(header).length > 0;
  if (namesDate && share(namesMoney && !/dat/i.test(header) ? isDate : scanDate) >= 0.5) return 'date';
  // An id or an account number may happen to spell a date.
  if (share((value) => isDate(value) && !(namesOther && /^\d+$/.test(value))) > 0.7) return 'date';
  if (share(scanAmount) >= (namesMoney ? 0.3 : 0.7)) return 'number';
  // A column of money stays one when its few values are damaged, so that they are reported and not passed over.
  const onlyMoney = headerMatches(header).every(({ role, exact }) => !exact || MONEY_ROLES.includes(role));
  const damaged =
    onlyMoney && headerMatches(header)[0]?.exact && values.every((value) => /\d|^#/.test(value));
  return damaged ? 'number' : 'text';
}

/** How many different texts a column has, reference numbers aside. */
export function varietyOf({ values }: Column): number {
  return new Set(values.map((value) => value.replaceAll(/\P{L}+/gu, ''))).size;
}

/** Numbers that start at 1 in every export are neither ids nor balances. */
export function countsRows(values: string[]): boolean {
  return values.every((value) => /^\d{1,3}$/.test(value));
}

export function withRole(columns: readonly Column[], ...roles: HeaderRole[]): Column[] {
  return columns.filter(({ role }) => role !== undefined && roles.includes(role));
}

/** A broker's quantity, price and the like. One such header alone may be a rate of exchange. */
export function tradeColumns(columns: readonly Column[]): Column[] {
  const found = columns.filter(({ header }) => phrases('trade').findIn(fold(header)));
  return found.length > 1 ? found : [];
}

/** How a column is called in a problem. */
export function columnName(columns: readonly Column[], number: number): string {
  return columns[number - 1]?.header || String(number);
}

/** How a column is called in a sentence. */
export function quoteColumn(columns: readonly Column[], number: number): string {
  const header = columns[number - 1]?.header;
  return header ? `“${header}”` : `column ${number}`;
}
