import type { Step } from '../../../shared/config/step.ts';
import type { Counts, NodeReport, StepReport } from '../../../shared/run.ts';
import { survivor } from '../../../shared/config/survivor.ts';
import { shown } from '../read/hold.ts';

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

/** A line of the log for each step. */
export function describeSteps(steps: readonly { type: string }[], reports: readonly StepReport[]): string[] {
  return reports.map(({ type, rows_in, rows_out, fan_out, misses, missed_values = [] }, index) => {
    const facts = [
      `${rows_in.toLocaleString('en')} rows in, ${rows_out.toLocaleString('en')} out`,
      type === 'deduplicate' && `keeps ${survivor(steps[index] as Extract<Step, { type: 'deduplicate' }>)}`,
      fan_out && `${fan_out.toLocaleString('en')} added by keys that match more than once`,
      misses &&
        `${misses.toLocaleString('en')} found no match, most often ${missed_values.map(shown).join(', ')}`,
    ];
    return `step ${index + 1} (${type}): ${facts.filter(Boolean).join('; ')}.`;
  });
}
