import { create } from 'zustand';
import type { Progress, Run } from '../../shared/run.ts';
import { call, onReconnect, subscribe } from './client.ts';

export type ActiveRun = Run & { progress?: Progress };

const useActiveRuns = create<ActiveRun[]>(() => []);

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
  subscribe('run.changed', (run) => {
    changes++;
    const others = useActiveRuns.getState().filter(({ id }) => id !== run.id);
    useActiveRuns.setState(isActive(run) ? [...others, run] : others, true);
  });
  subscribe('run.progress', ({ id, ...progress }) => {
    useActiveRuns.setState((runs) => runs.map((run) => (run.id === id ? { ...run, progress } : run)), true);
  });
  subscribe('lake.opened', () => void reload());
  onReconnect(() => void reload());
  void reload();
}
