import { configError } from './config-problem.ts';
import type { Column } from './data-type.ts';

/** Refuses the columns that a table cannot have. */
export function checkStorable(columns: readonly Column[]): void {
  const interval = columns.find(({ type }) => type.kind === 'interval');
  if (interval) {
    throw configError(
      'type',
      `The column "${interval.name}" is an interval, which a table cannot hold.`,
      'Cast it to a number or to text.',
    );
  }
}
