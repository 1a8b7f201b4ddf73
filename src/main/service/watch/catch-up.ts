import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import type { ServiceContext } from '../context.ts';

/** Prompts every pipeline, for what changed while nobody was watching. */
export function catchUp({ lake, queue }: ServiceContext): void {
  for (const slug of listPipelines(lake)) queue.enqueue(slug, { trigger: 'start' });
}
