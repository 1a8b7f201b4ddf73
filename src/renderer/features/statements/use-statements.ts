import type { Days } from '../../../shared/api/statements.ts';
import type { Run } from '../../../shared/run.ts';
import { useQuery } from '../../api/use-query.ts';
import { formatDate } from '../../ui/format.ts';
import { toast } from '../../ui/toast.tsx';
import { describeRun } from '../runs/run-words.ts';

/** A run that changes no table may still have seen a file move or go. */
export const STATEMENT_EVENTS = ['run.changed', 'run.discarded', 'pipeline.changed'] as const;

export const useStatements = (slug: string) => useQuery('statements.overview', { slug }, STATEMENT_EVENTS);

export const formatDays = ({ from, to }: Days) =>
  from === to ? formatDate(from) : `${formatDate(from)} – ${formatDate(to)}`;

/** Says that a change was made, and why the tables have not followed if its run failed. */
export function announce(title: string, run: Run, withCounts = false): void {
  const failed = run.status === 'failed';
  toast({
    title,
    tone: failed ? 'danger' : 'success',
    description: failed || withCounts ? describeRun(run) : undefined,
  });
}
