import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';

/** The folders that Tarn writes, none of which can be a source. */
export const OWN_FOLDERS = ['warehouse', 'records', '.tarn'] as const;

export const pipelineDir = (lake: string, slug: string) => join(lake, 'pipelines', slug);
export const configPath = (lake: string, slug: string) => join(pipelineDir(lake, slug), 'pipeline.json');
export const warehousePath = (lake: string, ...parts: string[]) => join(lake, 'warehouse', ...parts);

/** What cannot be worked out again. */
export const recordsPath = (lake: string, ...parts: string[]) => join(lake, 'records', ...parts);

/** What may be deleted at any time that Tarn is not running. */
export const scratchPath = (lake: string, ...parts: string[]) => join(lake, '.tarn', ...parts);

/** A path as the lake stores and shows it: relative, with forward slashes. */
export const lakePath = (lake: string, path: string) => relative(lake, path).split(sep).join('/');

/** Joins a path that someone else chose to a folder, refusing one that leads out of it. */
export function resolveInside(folder: string, path: string): string {
  const resolved = resolve(folder, path);
  const way = relative(folder, resolved);
  if (way.split(sep)[0] === '..' || isAbsolute(way)) {
    throw new ProblemError({ code: 'unsafe-path', message: `The path "${path}" leads out of its folder.` });
  }
  return resolved;
}

/** A file of the installed package, found alike from the source and from the build. */
export const packagePath = (...parts: string[]) =>
  join(dirname(createRequire(import.meta.url).resolve('tarn-lake/package.json')), ...parts);
