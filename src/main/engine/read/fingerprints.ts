import type { BigIntStats } from 'node:fs';
import { readCache, writeCache } from '../lake/cache.ts';
import { DIGEST_LENGTH } from '../lake/digest.ts';
import { hashFile } from '../lake/file-hash.ts';

/** The coarsest clock that a file system keeps times by. */
const COARSE_CLOCK_MS = 2000;

/** Equal stamps mean that a file was not written in between. */
export const stampOf = (stats: BigIntStats) => `${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;

/** Hashes of the contents of one folder's files, read again only when a file's stamp has changed. */
export class Fingerprints {
  readonly #lake: string;
  readonly #name: string[];
  readonly #known: Map<string, [stamp: string, hash: string]>;
  readonly #seen = new Map<string, [stamp: string, hash: string]>();
  #changed = false;

  constructor(lake: string, folder: string) {
    this.#lake = lake;
    this.#name = ['fingerprints', folder];
    this.#known = new Map(readCache(lake, this.#name) ?? []);
  }

  /** The hash, where it is known without reading. */
  recall(key: string, stats: BigIntStats): string | undefined {
    const known = this.#known.get(key);
    if (known?.[0] !== stampOf(stats)) return undefined;
    this.#seen.set(key, known);
    return known[1];
  }

  async compute(key: string, path: string, stats: BigIntStats, signal: AbortSignal): Promise<string> {
    const mayChangeUnseen =
      stats.ctimeNs % 10_000_000n === 0n && Date.now() - Number(stats.ctimeMs) < COARSE_CLOCK_MS;
    const digest = (await hashFile(path, 'sha256', signal)).slice(0, DIGEST_LENGTH);
    if (!mayChangeUnseen) this.#seen.set(key, [stampOf(stats), digest]);
    this.#changed = true;
    return digest;
  }

  save(): void {
    if (this.#changed) writeCache(this.#lake, this.#name, [...this.#seen]);
  }
}
