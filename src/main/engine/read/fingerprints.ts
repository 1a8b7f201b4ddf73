import { createHash, hash } from 'node:crypto';
import { type BigIntStats, createReadStream, readFileSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { readCache, writeCache } from '../lake/cache.ts';
import { DIGEST_LENGTH } from '../lake/digest.ts';

const CHUNK_BYTES = 4 * 2 ** 20;
/** The coarsest clock that a file system keeps times by. */
const COARSE_CLOCK_MS = 2000;

/** Equal stamps mean that a file was not written in between. */
export const stampOf = (stats: BigIntStats) => `${stats.size}:${stats.mtimeNs}:${stats.ctimeNs}`;

async function hashFile(path: string, size: bigint, signal: AbortSignal): Promise<string> {
  if (size <= CHUNK_BYTES) return hash('sha256', readFileSync(path)).slice(0, DIGEST_LENGTH);
  const hasher = createHash('sha256');
  await pipeline(createReadStream(path, { highWaterMark: CHUNK_BYTES }), hasher, { signal });
  return (hasher.read() as Buffer).toString('hex').slice(0, DIGEST_LENGTH);
}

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
    const digest = await hashFile(path, stats.size, signal);
    if (!mayChangeUnseen) this.#seen.set(key, [stampOf(stats), digest]);
    this.#changed = true;
    return digest;
  }

  save(): void {
    if (this.#changed) writeCache(this.#lake, this.#name, [...this.#seen]);
  }
}
