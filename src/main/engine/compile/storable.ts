import { configError } from './config-problem.ts';
import { type Column, findColumn } from './data-type.ts';

/** Refuses the columns that a table cannot have. */
export function checkStorable(columns: readonly Column[]): void {
  // Rows are deduplicated, merged and partitioned by DuckDB's `rowid`, which a column of that name would hide.
  const hiding = findColumn(columns, 'rowid');
  if (hiding) {
    throw configError(
      'reserved',
      `A table cannot have a column named "${hiding.name}".`,
      'Give it another name in the table, such as row_id. A source may have it.',
    );
  }
  const interval = columns.find(({ type }) => type.kind === 'interval');
  if (interval) {
    throw configError(
      'type',
      `The column "${interval.name}" is an interval, which a table cannot hold.`,
      'Cast it to a number or to text.',
    );
  }
}
