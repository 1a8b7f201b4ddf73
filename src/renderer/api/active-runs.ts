import { create } from 'zustand';
import type { Progress, Run } from '../../shared/run.ts';
import { call, onReconnect, subscribe } from './client.ts';

const useActiveRuns = create<Run[]>(() => []);

/** Apart from the runs, which whole screens follow: it changes many times a second. */
const useProgresses = create<Record<string, Progress>>(() => ({}));

/** The events after which a list of runs is out of date. */
export const RUN_EVENTS = ['run.changed', 'run.discarded'] as const;

export const isActive = ({ status }: Run) => status === 'queued' || status === 'running';

/** The pipeline's run that is under way, else the one that waits. */
export function useActiveRun(slug: string | undefined): Run | undefined {
  return useActiveRuns((runs) => {
    const own = runs.filter(({ pipeline }) => pipeline === slug);
    return own.find(({ status }) => status === 'running') ?? own[0];
  });
}

export function useProgress(id: string): Progress | undefined {
  return useProgresses((all) => all[id]);
}

let changes = 0;

function replace(id: string, replacement: Run[]): void {
  changes++;
  const { [id]: _, ...others } = useProgresses.getState();
  useProgresses.setState(others, true);
  useActiveRuns.setState((runs) => [...runs.filter((run) => run.id !== id), ...replacement], true);
}

async function reload(): Promise<void> {
  const changesBefore = changes;
  const lists = await Promise.all([
    call('runs.list', { status: 'running' }),
    call('runs.list', { status: 'queued' }),
  ]).catch(() => []);
  // A run that ended meanwhile would otherwise show as running for ever.
  if (changes !== changesBefore) return reload();
  useActiveRuns.setState(lists.flat(), true);
}

export function followActiveRuns(): void {
  subscribe('run.changed', (run) => replace(run.id, isActive(run) ? [run] : []));
  subscribe('run.discarded', ({ id }) => replace(id, []));
  subscribe('run.progress', ({ id, ...progress }) => useProgresses.setState({ [id]: progress }));
  subscribe('lake.opened', () => void reload());
  onReconnect(() => void reload());
  void reload();
}
