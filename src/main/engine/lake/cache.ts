import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { hash } from 'node:crypto';
import { digest, DIGEST_LENGTH } from './digest.ts';
import { scratchPath } from './paths.ts';

/* A cache is JSON after a checksum, since one changed digit of a cached amount would still be JSON. */

const cachePath = (lake: string, name: readonly string[]) => scratchPath(lake, 'cache', digest(name));

const checksum = (json: string) => hash('sha256', json).slice(0, DIGEST_LENGTH);

/** A value that only saves work, so one that is torn or damaged is as good as none. */
export function readCache<T>(lake: string, name: readonly string[]): T | undefined {
  try {
    const text = readFileSync(cachePath(lake, name), 'utf8');
    const json = text.slice(DIGEST_LENGTH);
    return text.startsWith(checksum(json)) ? (JSON.parse(json) as T) : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(lake: string, name: readonly string[], value: unknown): void {
  const json = JSON.stringify(value);
  mkdirSync(scratchPath(lake, 'cache'), { recursive: true });
  writeFileSync(cachePath(lake, name), checksum(json) + json);
}
