import { existsSync, rmSync } from 'node:fs';
import type { Problem } from '../../../shared/problem.ts';
import { readJsonIfWhole, writeJson } from './json-file.ts';
import { recordsPath } from './paths.ts';

/** The restore that paused a pipeline. */
interface Pause {
  table: string;
  version: number;
}

const pausePath = (lake: string, slug: string) => recordsPath(lake, 'paused', `${slug}.json`);

export const pausePipeline = (lake: string, slug: string, pause: Pause) =>
  writeJson(pausePath(lake, slug), pause);

export const resumePipeline = (lake: string, slug: string) => rmSync(pausePath(lake, slug), { force: true });

/** Why a pipeline is paused; undefined when it is not. The file's being there is enough, whatever it holds. */
export function whyPaused(lake: string, slug: string): Problem | undefined {
  if (!existsSync(pausePath(lake, slug))) return undefined;
  const pause = readJsonIfWhole<Pause>(pausePath(lake, slug));
  const cause = pause ? `, because ${pause.table} was restored to version ${pause.version}` : '';
  return {
    code: 'paused',
    message: `This pipeline is paused${cause}.`,
    hint: `Resuming brings its tables up to date again, so first mend or remove what went wrong: tarn resume ${slug}`,
  };
}
