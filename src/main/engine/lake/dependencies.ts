import { listPipelines } from './pipelines.ts';

export const runOrder = (lake: string) =>
  listPipelines(lake).map((slug) => ({ slug, reads: [] as string[] }));
