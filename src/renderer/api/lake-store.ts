import { create } from 'zustand';
import type { LakeInfo } from '../../shared/api/lake.ts';
import type { PipelineSummary } from '../../shared/api/pipelines.ts';

interface LakeState {
  info: LakeInfo | undefined;
  pipelines: PipelineSummary[];
}

/** The open lake. The frame keeps it current, and shows no screen before it has loaded. */
export const useLake = create<LakeState>(() => ({ info: undefined, pipelines: [] }));

export function usePipeline(slug: string | undefined): PipelineSummary | undefined {
  return useLake(({ pipelines }) => pipelines.find((pipeline) => pipeline.slug === slug));
}
