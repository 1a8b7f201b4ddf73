import { isNumberKind, isTimeKind, type ResultColumn, type ValueKind } from '../../../../shared/result.ts';
import type { Filter } from '../../../../shared/view.ts';
import { valueText } from '../grid/cell-text.ts';
import type { Cell } from '../grid/rows.ts';

type Test = Filter['test'];
type Words = Partial<Record<Test, string>>;

const NULLS: Words = { null: 'is null', not_null: 'is not null' };
const TEXT: Words = {
  contains: 'contains',
  lacks: 'does not contain',
  eq: 'is',
  ne: 'is not',
  starts: 'starts with',
  ends: 'ends with',
};
const NUMBER: Words = { eq: '=', ne: '≠', gt: '>', ge: '≥', lt: '<', le: '≤', between: 'is between' };
const TIME: Words = {
  between: 'is between',
  eq: 'is',
  ne: 'is not',
  ge: 'is on or after',
  le: 'is on or before',
  gt: 'is after',
  lt: 'is before',
};

/** The tests that suit a kind of column, the likeliest first, and how each is said. */
export function testsFor(kind: ValueKind): Words {
  if (kind === 'bool') return { eq: 'is', ne: 'is not', ...NULLS };
  return { ...(isNumberKind(kind) ? NUMBER : isTimeKind(kind) ? TIME : TEXT), ...NULLS };
}

export const valuesTaken = (test: Test) => (test in NULLS ? 0 : test === 'between' ? 2 : 1);

export function describeFilter({ test, values }: Filter, column: ResultColumn | undefined): string {
  if (!column) return '(no such column)';
  const shown = values.map((value) => (column.kind === 'text' ? `“${value}”` : valueText(value, column)));
  return `${testsFor(column.kind)[test] ?? 'is in'} ${shown.join(' and ')}`.trim();
}

/** Keeps the rows that have this value, or with `others` all the rest. */
export function valueFilter(column: string, cell: Cell, others = false): Filter {
  if (cell === null) return { column, test: others ? 'not_null' : 'null', values: [] };
  return { column, test: others ? 'ne' : 'eq', values: [cell] };
}
