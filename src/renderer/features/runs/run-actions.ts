import type { Run } from '../../../shared/run.ts';
import { isActive } from '../../api/active-runs.ts';
import { call, subscribe } from '../../api/client.ts';
import { pipelineName } from '../../api/lake-store.ts';
import { navigate } from '../../navigation/navigate.ts';
import { STATUS_LOOKS } from '../../ui/run-status.tsx';
import { attempt, toast } from '../../ui/toast.tsx';
import { describeRun } from './run-words.ts';

const dismissals = new Map<string, () => void>();

/** Tells a finished run's result, in place of the pipeline's last, with a way to its details. */
export function announceRun(run: Run, description: string): void {
  dismissals.get(run.pipeline)?.();
  const dismiss = toast({
    title: describeRun(run),
    description,
    tone: STATUS_LOOKS[run.status].tone,
    action: { label: 'Details', run: () => navigate({ screen: 'run', id: run.id }) },
  });
  dismissals.set(run.pipeline, dismiss);
}

function whenFinished(id: string): Promise<Run> {
  return new Promise((resolve, reject) => {
    const check = (run: Run) => {
      if (run.id !== id || isActive(run)) return;
      stop();
      resolve(run);
    };
    const stop = subscribe('run.changed', check);
    // A short run can end before its start has been answered.
    call('runs.get', { id }).then(({ run }) => check(run), reject);
  });
}

export async function startRun(slug: string, { full = false } = {}): Promise<void> {
  await attempt(async () => {
    const run = await whenFinished((await call('runs.start', { slug, full })).id);
    announceRun(run, `${full ? 'Rebuild' : 'Run'} of ${pipelineName(slug)}`);
  });
}

export const cancelRun = ({ id }: Run) => attempt(() => call('runs.cancel', { id }));
