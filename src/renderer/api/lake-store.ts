import { create } from 'zustand';
import type { LakeInfo } from '../../shared/api/lake.ts';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { call, onReconnect, subscribe } from './client.ts';

interface LakeState {
  info: LakeInfo | undefined;
  pipelines: PipelineSummary[];
  /** Why the lake could not be read. */
  problem?: Problem;
}

/** The open lake. The frame shows no screen before it has loaded. */
export const useLake = create<LakeState>(() => ({ info: undefined, pipelines: [] }));

export function usePipeline(slug: string | undefined): PipelineSummary | undefined {
  return useLake(({ pipelines }) => pipelines.find((pipeline) => pipeline.slug === slug));
}

let requests = 0;
let shownRequest = 0;

/** Once this settles, the store is at least as new as the moment of the call. */
export async function refreshLake(): Promise<void> {
  const request = ++requests;
  const state = await Promise.all([call('lake.info', {}), call('pipelines.list', {})]).then(
    ([info, pipelines]) => ({ info, pipelines, problem: undefined }),
    (error) => ({ problem: toProblem(error) }),
  );
  if (request < shownRequest) return;
  shownRequest = request;
  useLake.setState(state);
}

/** Loads the lake and keeps it current. */
export function followLake(): void {
  for (const event of ['lake.opened', 'pipeline.changed', 'tables.changed', 'run.changed'] as const) {
    subscribe(event, () => void refreshLake());
  }
  onReconnect(() => void refreshLake());
  void refreshLake();
}

/** A deleted pipeline, which old runs still name, goes by its slug. */
export function pipelineName(slug: string): string {
  return useLake.getState().pipelines.find((pipeline) => pipeline.slug === slug)?.name ?? slug;
}
