import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { sameJson } from '../../shared/json/value.ts';
import type { Column } from '../engine/compile/data-type.ts';
import { hashFile } from '../engine/lake/file-hash.ts';
import { namesIn, readJson, writeJson } from '../engine/lake/json-file.ts';
import { lakePath, recordsPath, resolveInside } from '../engine/lake/paths.ts';

/** How a fetched file is read. */
export type BodyFormat =
  | { kind: 'csv'; delimiter?: string; encoding?: string }
  /** JSON Lines whose values are text that casts to the columns' types. */
  | { kind: 'jsonl'; columns: Column[]; rows: number };

export interface Body {
  path: string;
  format: BodyFormat;
}

export interface KeptFetch {
  /** Its place in the log, from 1. */
  number: number;
  /** ISO time. */
  at: string;
  hash: string;
  bytes: number;
  format: BodyFormat;
  /** Its rows did not fit the import as this digest names it. It is tried again once the import has changed. */
  refusedBy?: string;
}

export const fetchesDir = (lake: string, slug: string) => recordsPath(lake, 'fetches', slug);

/** One import's fetches: `<hash>.csv` or `.jsonl` under `bodies/`, and a numbered entry for each under `log/`. */
export class FetchLog {
  readonly #dir: string;

  constructor(lake: string, slug: string, id: string) {
    this.#dir = join(fetchesDir(lake, slug), id);
  }

  /** The newest entry's number, which is 0 before the first fetch. */
  length(): number {
    const last = namesIn(join(this.#dir, 'log')).findLast((name) => /^\d+\.json$/.test(name));
    return last ? Number.parseInt(last, 10) : 0;
  }

  /** The entries that follow entry `number`, oldest first. */
  after(number: number): KeptFetch[] {
    const from = Math.max(0, number);
    const count = Math.max(0, this.length() - from);
    return Array.from({ length: count }, (_, index) => this.entry(from + index + 1) ?? []).flat();
  }

  entry(number: number): KeptFetch | undefined {
    return readJson<KeptFetch>(this.entryPath(number));
  }

  bodyPath({ hash, format }: Pick<KeptFetch, 'hash' | 'format'>): string {
    return resolveInside(join(this.#dir, 'bodies'), `${hash}.${format.kind}`);
  }

  update(entry: KeptFetch): void {
    writeJson(this.entryPath(entry.number), entry);
  }

  /** Moves a body into the log, unless it is the same as the newest. The caller holds the import's lock. */
  async keep({ path, format }: Body): Promise<void> {
    const hash = await hashFile(path);
    const kept = this.bodyPath({ hash, format });
    const bytes = await flush(path);
    if (!existsSync(kept)) {
      mkdirSync(dirname(kept), { recursive: true });
      renameSync(path, kept);
    }
    const length = this.length();
    const newest = this.entry(length);
    if (newest?.hash === hash && sameJson(newest.format, format)) return;
    this.update({ number: length + 1, at: new Date().toISOString(), hash, bytes, format });
  }

  entryPath(number: number): string {
    return join(this.#dir, 'log', `${String(number).padStart(8, '0')}.json`);
  }
}

const BODY_PATH = /^records\/fetches\/([^/]+)\/([^/]+)\/bodies\//;

/** Bodies are named by their hashes. Puts each import's, among some sorted paths of the lake, in the order of its log. */
export function inFetchOrder(lake: string, sorted: readonly string[]): string[] {
  const groups = Map.groupBy(sorted, (path) => BODY_PATH.exec(path)?.[0] ?? path);
  return [...groups].flatMap(([folder, paths]) => {
    const [, slug, id] = BODY_PATH.exec(folder) ?? [];
    if (!slug || !id || paths.length === 1) return paths;
    const log = new FetchLog(lake, slug, id);
    const numbers = new Map(log.after(0).map((entry) => [lakePath(lake, log.bodyPath(entry)), entry.number]));
    return paths.sort((a, b) => (numbers.get(a) ?? 0) - (numbers.get(b) ?? 0));
  });
}

/** Puts a file safely on disk, and gives its size. */
async function flush(path: string): Promise<number> {
  await using file = await open(path, 'r+');
  await file.datasync();
  return (await file.stat()).size;
}
