import type { Counts, NodeReport } from '../../../shared/run.ts';

const WORDS: Partial<Record<keyof Counts, string>> = {
  rows_in: 'rows read',
  rows_filtered: 'filtered',
  rows_deduped: 'duplicates',
  rows_out: 'out',
  rows_removed: 'removed',
  rows_inserted: 'inserted',
  rows_updated: 'updated',
  rows_unchanged: 'unchanged',
  partitions_written: 'partitions written',
};

/** A node's line in the log: what it did, and why. */
export function describeNode({ id, table, reason, counts }: NodeReport): string {
  const figures = Object.entries(WORDS).flatMap(([key, word]) => {
    const count = counts[key as keyof Counts];
    return count ? `${word}: ${count.toLocaleString('en')}` : [];
  });
  return `${id} → ${table}: ${reason}${figures.length > 0 ? ` (${figures.join(', ')})` : ''}.`;
}
