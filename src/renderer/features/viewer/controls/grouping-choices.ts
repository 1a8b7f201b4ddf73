import { isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import {
  type Filter,
  type Grouping,
  type GroupKey,
  hasTotal,
  isQuantity,
  type Measure,
} from '../../../../shared/view.ts';
import type { Cell } from '../grid/rows.ts';
import { valueFilter } from './filter-words.ts';

const UNITS = ['month', 'year', 'day'] as const;

export const keyChoices = (columns: readonly ResultColumn[]) =>
  columns.flatMap(({ name: column, kind }): GroupKey[] =>
    isTimeKind(kind) ? UNITS.map((unit) => ({ column, unit })) : [{ column }],
  );

export function measureChoices(columns: readonly ResultColumn[]): Measure[] {
  const aggregatesOf = (column: ResultColumn) =>
    isQuantity(column)
      ? (['sum', 'avg', 'min', 'max'] as const)
      : isTimeKind(column.kind)
        ? (['min', 'max'] as const)
        : [];
  return [
    { aggregate: 'count' },
    ...columns.flatMap((column) =>
      aggregatesOf(column).map((aggregate) => ({ aggregate, column: column.name })),
    ),
  ];
}

/** What a new grouping shows: how many rows each group has, and the sum of the first thing worth summing. */
export function firstMeasures(columns: readonly ResultColumn[]): Measure[] {
  const summable = columns.filter(hasTotal);
  const summed = summable.find(({ kind }) => kind !== 'integer') ?? summable[0];
  return [{ aggregate: 'count' }, ...(summed ? [{ aggregate: 'sum' as const, column: summed.name }] : [])];
}

/** The filters that keep the rows of one group, whose first cells are its keys. */
export const groupFilters = ({ by }: Grouping, cells: readonly Cell[]) =>
  by.map(({ column, unit }, index): Filter => {
    const cell = cells[index] ?? null;
    return unit && cell !== null ? { column, test: 'starts', values: [cell] } : valueFilter(column, cell);
  });
