import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir, totalmem } from 'node:os';
import { join } from 'node:path';
import type { DuckDBInstance } from '@duckdb/node-api';
import { quoteList, quotePaths } from '../compile/quote.ts';
import { Duck, openInstance } from '../duck.ts';

/** A large result goes to disk before it crowds out other programs, and a runaway join ends before it fills that. */
const BOUNDS = { memory_limit: `${Math.floor(totalmem() / 4)}B`, max_temp_directory_size: '16GB' };

/** A DuckDB of its own for one query or one open table, so that nothing a query does outlives it. */
export class Sandbox {
  /** Private, and outside the lake, which may be read-only. It takes spills and pages. */
  readonly dir: string;
  readonly #instance: DuckDBInstance;
  readonly #closing = new AbortController();
  readonly #running = new Set<Promise<unknown>>();

  private constructor(dir: string, instance: DuckDBInstance) {
    this.dir = dir;
    this.#instance = instance;
  }

  /** Opens a sandbox for `fill`, and closes it again if that fails. */
  static async open<T>(fill: (sandbox: Sandbox) => Promise<T>): Promise<T> {
    const dir = await mkdtemp(join(tmpdir(), 'tarn-query-'));
    const sandbox = new Sandbox(dir, await openInstance(dir, BOUNDS));
    try {
      return await fill(sandbox);
    } catch (error) {
      await sandbox.close();
      throw error;
    }
  }

  /** From here on it reaches these files and its own folder: no other file, network or setting. */
  async lock(files: readonly string[], signal: AbortSignal): Promise<void> {
    // DuckDB checks a path both as it was written and as it was found.
    const allowed = `${quoteList(files)}::VARCHAR[] || ${quotePaths(files)}::VARCHAR[]`;
    await this.use(signal, (db) =>
      db.run(`
        SET GLOBAL TimeZone = 'UTC';
        SET GLOBAL parquet_metadata_cache = true;
        SET allowed_paths = ${allowed};
        SET enable_external_access = false;
        SET lock_configuration = true`),
    );
  }

  /** Lends the database to work that stops with `signal`, or when the sandbox closes. */
  use<T>(signal: AbortSignal, work: (db: Duck) => Promise<T>): Promise<T> {
    this.#closing.signal.throwIfAborted();
    const stop = AbortSignal.any([signal, this.#closing.signal]);
    const db = new Duck(this.#instance, stop);
    const task = work(db).finally(async () => {
      await db.close();
      // An interrupted stream just ends, and must not pass for a whole one.
      stop.throwIfAborted();
    });
    this.#running.add(task);
    return task.finally(() => this.#running.delete(task));
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#running);
    this.#instance.closeSync();
    await rm(this.dir, { recursive: true, force: true });
  }
}
