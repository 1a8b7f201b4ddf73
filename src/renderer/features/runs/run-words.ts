import { rowFates, type Counts, type Run, type Trigger } from '../../../shared/run.ts';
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
  const { added, others } = rowFates(counts);
  return [[added, written] as const, ...others]
    .filter(([count]) => count > 0)
    .map(([count, words]) => `${formatCount(count)} ${words}`)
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
