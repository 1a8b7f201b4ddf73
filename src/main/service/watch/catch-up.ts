import { existsSync } from 'node:fs';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { configPath } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';

export interface StartOptions {
  /** A window is opening on the lake. */
  screen?: boolean;
}

/** Even a look that finds nothing would hold the first screen up by a fifth. */
const FIRST_SCREEN_MS = 1000;

/** Prompts every pipeline, for what changed while nobody was watching. One that has something to show lets that go first. */
export function catchUp(context: ServiceContext, { screen }: StartOptions = {}): void {
  const { lake, queue, store } = context;
  for (const slug of listPipelines(lake)) {
    const prompt = () => queue.enqueue(slug, { trigger: 'start' });
    if (screen && store.runs.lastFinished(slug)) {
      const timer = setTimeout(() => existsSync(configPath(lake, slug)) && prompt(), FIRST_SCREEN_MS);
      context.onClose(() => clearTimeout(timer));
    } else prompt();
  }
}
