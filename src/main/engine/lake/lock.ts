import { mkdirSync, truncateSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { scratchPath } from './paths.ts';

const RETRY_MS = 15;

/** The lock that every writer of tables and records holds. */
export const WRITE_LOCK = 'write';

/**
 * Takes a lock if it is free within `waitMs`, and gives the function that releases it. It is an open SQLite
 * transaction, so the operating system frees it the moment that its holder dies, on every platform.
 */
export function tryLock(lake: string, name: string, waitMs = 0): (() => void) | undefined {
  mkdirSync(scratchPath(lake, 'locks'), { recursive: true });
  const path = scratchPath(lake, 'locks', name);
  const db = new Database(path, { timeout: waitMs });
  try {
    db.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
    return () => db.close();
  } catch (error) {
    db.close();
    const { code } = error as { code?: string };
    if (code === 'SQLITE_BUSY') return undefined;
    if (code !== 'SQLITE_NOTADB') throw error;
    truncateSync(path);
    return tryLock(lake, name, waitMs);
  }
}

/** Waits its turn, then holds the lock while `work` runs. */
export async function withLock<T>(
  lake: string,
  name: string,
  signal: AbortSignal,
  work: () => T | Promise<T>,
): Promise<T> {
  let release;
  while (!(release = tryLock(lake, name))) await sleep(RETRY_MS, undefined, { signal });
  try {
    return await work();
  } finally {
    release();
  }
}
