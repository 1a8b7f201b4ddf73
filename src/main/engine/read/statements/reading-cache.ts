import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ReadOptions, StatementResult } from '../../../../shared/bank-reading.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { isMissing } from '../../lake/json-file.ts';
import { readCache, writeCache } from '../../lake/cache.ts';
import { digest } from '../../lake/digest.ts';
import packageJson from '../../../../../package.json' with { type: 'json' };
import { copyPath, hashOf, type Kept, type Place, rawPath } from './register.ts';

/** What the last look at each source used. */
const remembered = new Map<string, Map<string, StatementResult>>();

/** Another version of Tarn may work out something else from the same input. */
export const cacheKey = (...parts: unknown[]) => digest([packageJson.version, ...parts]);

const keyOf = (kept: Kept, options: ReadOptions) => cacheKey(kept.hash, kept.name, options);

/** One of 32. */
const shardOf = (key: string) => String(parseInt(key.slice(0, 2), 16) % 32);

const copyIsGone = ({ name, id }: Kept): Problem => ({
  code: 'statement-missing',
  message: `Tarn's copy of the statement ${name} is gone from records/, or was changed.`,
  hint: `Restore it from a backup, or let its rows go with: tarn forget ${id}`,
});

function readIfIntact(path: string, kept: Kept): Buffer | undefined {
  try {
    const bytes = readFileSync(path);
    return hashOf(bytes) === kept.hash ? bytes : undefined;
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

/** Reads statements, each at most once for given options: what it finds stays in memory and under `.tarn/`. */
export class ReadingCache {
  readonly #place: Place;
  readonly #name: string[];
  readonly #memoryKey: string;
  readonly #known: Map<string, StatementResult>;
  readonly #fresh: ReadonlyMap<string, Buffer>;
  readonly #used = new Map<string, StatementResult>();
  readonly #onDisk = new Map<string, Map<string, StatementResult>>();

  constructor(place: Place, fresh: ReadonlyMap<string, Buffer> = new Map()) {
    this.#place = place;
    this.#name = ['statement-readings', place.slug, place.source.id];
    this.#memoryKey = join(place.lake, ...this.#name);
    this.#known = remembered.get(this.#memoryKey) ?? new Map();
    this.#fresh = fresh;
  }

  #stored(shard: string): Map<string, StatementResult> {
    if (!this.#onDisk.has(shard)) {
      const entries = readCache<[string, StatementResult][]>(this.#place.lake, [...this.#name, shard]);
      this.#onDisk.set(shard, new Map(entries));
    }
    return this.#onDisk.get(shard)!;
  }

  hasCopy(kept: Kept): boolean {
    return existsSync(join(this.#place.lake, copyPath(this.#place, kept)));
  }

  /** From its copy, or else from the folder: a file that is no statement is never copied. */
  bytesOf(kept: Kept): Buffer | undefined {
    const from = (path: string) => readIfIntact(join(this.#place.lake, path), kept);
    return (
      this.#fresh.get(kept.hash) ?? from(copyPath(this.#place, kept)) ?? from(rawPath(this.#place, kept.path))
    );
  }

  async read(kept: Kept, options: ReadOptions): Promise<StatementResult> {
    const key = keyOf(kept, options);
    let result = this.#used.get(key) ?? this.#known.get(key) ?? this.#stored(shardOf(key)).get(key);
    if (!result) {
      const bytes = this.bytesOf(kept);
      if (!bytes) return { kind: 'refused', problem: copyIsGone(kept) };
      const { readStatement } = await import('../bank/read-statement.ts');
      result = await readStatement(bytes, kept.name, options);
    }
    this.#used.set(key, result);
    return result;
  }

  /** Files a result under the options that will ask for it from now on, in place of those that found it. */
  refile(kept: Kept, options: ReadOptions, result: StatementResult): void {
    for (const [key, other] of this.#used) if (other === result) this.#used.delete(key);
    this.#used.set(keyOf(kept, options), result);
  }

  /** Keeps just what this look used, so that nothing remains of a forgotten statement. */
  remember(): void {
    remembered.set(this.#memoryKey, this.#used);
  }

  /** Writes only the shards whose keys have changed, so one more file does not rewrite the readings of all. */
  store(): void {
    const { lake } = this.#place;
    const shards = Object.groupBy(this.#used, ([key]) => shardOf(key));
    const index = Object.entries(shards).map(
      ([shard, entries]) => [shard, digest(entries!.map(([key]) => key))] as const,
    );
    const [before, now] = [new Map(readCache<typeof index>(lake, this.#name)), new Map(index)];
    for (const shard of new Set([...before.keys(), ...now.keys()])) {
      const damaged = now.has(shard) && this.#onDisk.get(shard)?.size === 0;
      if (damaged || before.get(shard) !== now.get(shard))
        writeCache(lake, [...this.#name, shard], shards[shard] ?? []);
    }
    writeCache(lake, this.#name, index);
  }
}
