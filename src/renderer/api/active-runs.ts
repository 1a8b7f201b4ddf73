import { create } from 'zustand';
import type { Progress, Run } from '../../shared/run.ts';
import { call, onReconnect, subscribe } from './client.ts';

export type ActiveRun = Run & { progress?: Progress };

const useActiveRuns = create<ActiveRun[]>(() => []);

/** The events after which a list of runs is out of date. */
export const RUN_EVENTS = ['run.changed', 'run.discarded'] as const;

export const isActive = ({ status }: Run) => status === 'queued' || status === 'running';

/** The pipeline's run that is under way, else the one that waits. */
export function useActiveRun(slug: string | undefined): ActiveRun | undefined {
  return useActiveRuns((runs) => {
    const own = runs.filter(({ pipeline }) => pipeline === slug);
    return own.find(({ status }) => status === 'running') ?? own[0];
  });
}

export function useProgress(id: string): Progress | undefined {
  return useActiveRuns((runs) => runs.find((run) => run.id === id)?.progress);
}

let changes = 0;

function replace(id: string, replacement: Run[]): void {
  changes++;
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
  subscribe('run.progress', ({ id, ...progress }) => {
    useActiveRuns.setState((runs) => runs.map((run) => (run.id === id ? { ...run, progress } : run)), true);
  });
  subscribe('lake.opened', () => void reload());
  onReconnect(() => void reload());
  void reload();
}
