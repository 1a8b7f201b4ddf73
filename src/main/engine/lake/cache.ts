import { mkdirSync, writeFileSync } from 'node:fs';
import { digest } from './digest.ts';
import { readJson } from './json-file.ts';
import { scratchPath } from './paths.ts';

const cachePath = (lake: string, name: readonly string[]) =>
  scratchPath(lake, 'cache', `${digest(name)}.json`);

/** A value that only saves work, so one that is torn or damaged is as good as none. */
export function readCache<T>(lake: string, name: readonly string[]): T | undefined {
  try {
    return readJson<T>(cachePath(lake, name));
  } catch {
    return undefined;
  }
}

export function writeCache(lake: string, name: readonly string[], value: unknown): void {
  mkdirSync(scratchPath(lake, 'cache'), { recursive: true });
  writeFileSync(cachePath(lake, name), JSON.stringify(value));
}
