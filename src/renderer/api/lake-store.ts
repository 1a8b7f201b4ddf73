import { create } from 'zustand';
import type { LakeInfo } from '../../shared/api/lake.ts';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';
import { sameJson } from '../../shared/json/value.ts';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { isActive } from './active-runs.ts';
import { call, onReconnect, subscribe } from './client.ts';
import { inTurn } from './in-turn.ts';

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

/** What has not changed keeps its identity, so that what shows it is not drawn again. */
const kept = <Value>(before: Value | undefined, now: Value) => (sameJson(before, now) ? before! : now);

async function load(): Promise<void> {
  try {
    const [info, listed] = await Promise.all([call('lake.info', {}), call('pipelines.list', {})]);
    const before = useLake.getState();
    const pipelines = listed.map((pipeline, index) => kept(before.pipelines[index], pipeline));
    useLake.setState({
      info: kept(before.info, info),
      pipelines: kept(before.pipelines, pipelines),
      problem: undefined,
    });
  } catch (error) {
    useLake.setState({ problem: toProblem(error) });
  }
}

/** Once this settles, the store is at least as new as the moment of the call. */
export const refreshLake = inTurn(load);

/** Loads the lake and keeps it current. */
export function followLake(): void {
  for (const event of ['lake.opened', 'pipeline.changed', 'tables.changed'] as const) {
    subscribe(event, () => void refreshLake());
  }
  subscribe('run.changed', (run) => isActive(run) || void refreshLake());
  onReconnect(() => void refreshLake());
  void refreshLake();
}

/** A deleted pipeline, which old runs still name, goes by its slug. */
export function pipelineName(slug: string): string {
  return useLake.getState().pipelines.find((pipeline) => pipeline.slug === slug)?.name ?? slug;
}
