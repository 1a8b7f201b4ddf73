import type { Counts, Run, Trigger } from '../../../shared/run.ts';
import { formatCount, plural } from '../../ui/format.ts';

export const TRIGGER_NAMES: Record<Trigger, string> = {
  manual: 'By hand',
  watch: 'File change',
  start: 'Start-up',
  schedule: 'Schedule',
  dependency: 'Table change',
};

/** What became of the rows, as in "190 new, 22 already there"; empty if nothing did. */
export function describeCounts(counts: Partial<Counts>, written = 'new'): string {
  const { rows_out = 0, rows_deduped = 0, rows_updated = 0, rows_unchanged = 0 } = counts;
  const parts: [count: number | undefined, words: string][] = [
    [rows_out - rows_updated - rows_unchanged, written],
    [rows_updated, 'updated'],
    [rows_deduped + rows_unchanged, 'already there'],
    [counts.rows_filtered, 'filtered out'],
    [counts.rows_removed, 'removed'],
  ];
  return parts
    .filter(([count = 0]) => count > 0)
    .map(([count = 0, words]) => `${formatCount(count)} ${words}`)
    .join(', ');
}

/** A rebuild writes rows that are not new. */
export const isRebuild = ({ full, nodes }: Run) => full || nodes.some(({ rebuilt }) => rebuilt);

/** A run's result in one line. */
export function describeRun(run: Run): string {
  if (run.status === 'queued') return 'Waiting for its turn';
  if (run.status === 'running') return run.full ? 'Rebuilding…' : 'Running…';
  if (run.status === 'cancelled' || run.status === 'interrupted') return 'Stopped before the end';
  if (run.status === 'failed') return run.problems[0]?.message ?? 'Failed';
  if (run.nodes[0]?.kind === 'restore') return `Restored ${run.nodes[0].table}`;
  if (run.problems[0]?.code === 'paused') return 'Not run: the pipeline is paused';

  const heldBack = new Set(run.problems.flatMap(({ file }) => file ?? [])).size;
  const parts = [
    describeCounts(run, isRebuild(run) ? 'written' : 'new'),
    run.status === 'attention' && heldBack > 0 && `${plural(heldBack, 'file')} held back`,
  ];
  return parts.filter(Boolean).join(', ') || 'Nothing new';
}
