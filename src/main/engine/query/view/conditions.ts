import { suggest } from '../../../../shared/nearest.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import type { ResultColumn, ValueKind } from '../../../../shared/result.ts';
import type { Filter, View } from '../../../../shared/view.ts';
import { quoteText } from '../../compile/quote.ts';
import { exactText, slot } from '../selection.ts';
import { containingSieve } from './text-sieve.ts';

const DAY = /^\d{4}-\d\d-\d\d$/;
const COMPARISONS = { eq: '=', ne: 'IS DISTINCT FROM', lt: '<', le: '<=', gt: '>', ge: '>=' };

const EXACT_NUMBER = { pattern: /^-?\d+(\.\d+)?$/, name: 'a number' };
const TIME = { pattern: /^(\d{4,}-\d\d-\d\d([T ].+)?|-?infinity)$/, name: 'a date such as 2026-09-30' };

/** What a value has to look like to be compared with a column of each kind. */
const SHAPES: Partial<Record<ValueKind, { pattern: RegExp; name: string }>> = {
  integer: EXACT_NUMBER,
  decimal: EXACT_NUMBER,
  float: { pattern: /^-?(\d+(\.\d+)?(e[+-]?\d+)?|inf(inity)?|nan)$/i, name: 'a number' },
  bool: { pattern: /^(true|false)$/, name: 'true or false' },
  date: TIME,
  timestamp: TIME,
};

interface Slotted extends ResultColumn {
  /** How SQL refers to it. */
  value: string;
}

export function columnNamed(columns: readonly ResultColumn[], name: string): Slotted {
  const index = columns.findIndex((column) => column.name === name);
  if (index >= 0) return { ...columns[index]!, value: slot(index) };
  const names = columns.map((column) => column.name);
  throw new ProblemError({
    code: 'unknown-column',
    message: `There is no column named "${name}".`,
    hint: suggest(name, names),
  });
}

function comparison(column: Slotted, operator: string, text: string): string {
  const shape = SHAPES[column.kind];
  if (!shape) return `${exactText(column.value, column)} ${operator} ${quoteText(text)}`;
  if (!shape.pattern.test(text)) {
    throw new ProblemError({
      code: 'filter',
      message: `"${text}" is not ${shape.name}.`,
      column: column.name,
    });
  }
  // A bare number keeps its own digits, where a cast to the column's type would round it.
  if (column.kind === 'integer' || column.kind === 'decimal') return `${column.value} ${operator} (${text})`;
  if (DAY.test(text)) return `CAST(${column.value} AS DATE) ${operator} DATE ${quoteText(text)}`;
  return `${column.value} ${operator} CAST(${quoteText(text)} AS ${column.type})`;
}

/** The arguments of a test that is literal and blind to case, which takes half the time of ILIKE. */
const lowered = (column: Slotted, text: string) =>
  `lower(${exactText(column.value, column)}), lower(${quoteText(text)})`;

function containsSql(column: Slotted, text: string): string {
  const sieve = column.type === 'VARCHAR' ? containingSieve(column.value, text) : 'true';
  return `(${sieve} AND contains(${lowered(column, text)}))`;
}

function filterSql(column: Slotted, { test, values: [value = '', second = ''] }: Filter): string {
  switch (test) {
    case 'null':
      return `${column.value} IS NULL`;
    case 'not_null':
      return `${column.value} IS NOT NULL`;
    case 'contains':
      return containsSql(column, value);
    case 'lacks':
      return `${containsSql(column, value)} IS NOT TRUE`;
    case 'starts':
      return `starts_with(${lowered(column, value)})`;
    case 'ends':
      return `ends_with(${lowered(column, value)})`;
    case 'between':
      return `${comparison(column, '>=', value)} AND ${comparison(column, '<=', second)}`;
    default:
      return comparison(column, COMPARISONS[test], value);
  }
}

function searchSql(columns: readonly ResultColumn[], text: string): string {
  const tests = columns
    .map((column, index) => ({ ...column, value: slot(index) }))
    .filter(({ kind }) => kind === 'text' || kind === 'nested')
    .map((column) => containsSql(column, text));
  return tests.join(' OR ') || 'false';
}

/** The condition for a view's filters and search; undefined if it keeps every row. */
export function conditionSql(
  columns: readonly ResultColumn[],
  { filters, search }: View,
): string | undefined {
  const conditions = filters.map((filter) => filterSql(columnNamed(columns, filter.column), filter));
  if (search.trim()) conditions.push(searchSql(columns, search.trim()));
  return conditions.map((condition) => `(${condition})`).join(' AND ') || undefined;
}

/** Text sorts without regard to case, and nulls come last either way. `stored` is the value in its own case. */
export function sortKey(
  columns: readonly ResultColumn[],
  { column: name, descending }: View['sort'][number],
  reversed: boolean,
) {
  const column = columnNamed(columns, name);
  const ascends = descending === reversed;
  return {
    ...column,
    stored: column.value,
    value: column.type === 'VARCHAR' ? `lower(${column.value})` : column.value,
    ascends,
    order: `${ascends ? 'ASC' : 'DESC'} NULLS ${reversed ? 'FIRST' : 'LAST'}`,
  };
}

/** Equal rows keep their order. */
export function orderSql(columns: readonly ResultColumn[], sort: View['sort'], reversed = false): string {
  const keys = sort
    .map((key) => sortKey(columns, key, reversed))
    .map(({ value, order }) => `${value} ${order}`);
  return [...keys, reversed ? 'place DESC' : 'place'].join(', ');
}
