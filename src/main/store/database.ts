import { existsSync, renameSync, rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { type Problem, ProblemError } from '../../shared/problem.ts';
import { explainDiskError } from '../engine/lake/disk-faults.ts';
import { tryLock } from '../engine/lake/lock.ts';
import { lakePath, recordsPath, scratchPath } from '../engine/lake/paths.ts';
import { MIGRATIONS } from './migrations.ts';

const BUSY_TIMEOUT_MS = 30_000;
const TABLES_ARE_SAFE = 'Only the history of runs is gone: every table is as it was.';

interface Opened {
  db: Database.Database;
  notices: Problem[];
}

export const databasePath = (lake: string) => scratchPath(lake, 'tarn.db');

/** Opens the lake's SQLite file. It holds nothing that tables depend on, so a damaged one is replaced. */
export function openDatabase(lake: string): Opened {
  let release;
  try {
    // SQLite does not wait its turn to make a new file a WAL one, and only one process may replace a damaged file.
    release = tryLock(lake, 'history', BUSY_TIMEOUT_MS);
    return openOrReplace(lake);
  } catch (error) {
    throw explainDiskError(error, lake);
  } finally {
    release?.();
  }
}

function openOrReplace(lake: string): Opened {
  const path = databasePath(lake);
  try {
    const lost = !existsSync(path) && existsSync(recordsPath(lake, 'tables'));
    const message = 'The history of runs was missing, so a new one was started.';
    return {
      db: connect(path),
      notices: lost ? [{ code: 'history-missing', message, hint: TABLES_ARE_SAFE }] : [],
    };
  } catch (error) {
    const isDamaged = error instanceof Database.SqliteError && /^SQLITE_(CORRUPT|NOTADB)/.test(error.code);
    if (!isDamaged) throw error;
    const file = lakePath(lake, setAside(path));
    const message = 'The history of runs was damaged, so it was set aside and a new one started.';
    return {
      db: connect(path),
      notices: [{ code: 'history-damaged', message, hint: TABLES_ARE_SAFE, file }],
    };
  }
}

function setAside(path: string): string {
  const aside = `${path}.damaged-${Date.now()}`;
  renameSync(path, aside);
  for (const suffix of ['-wal', '-shm']) rmSync(path + suffix, { force: true });
  return aside;
}

function connect(path: string): Database.Database {
  const db = new Database(path, { timeout: BUSY_TIMEOUT_MS });
  try {
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
    if (db.pragma('quick_check(1)', { simple: true }) !== 'ok') {
      throw new Database.SqliteError('The integrity check failed.', 'SQLITE_CORRUPT');
    }
    db.transaction(() => migrate(db)).immediate();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function migrate(db: Database.Database): void {
  const done = db.pragma('user_version', { simple: true }) as number;
  if (done > MIGRATIONS.length) {
    throw new ProblemError({
      code: 'lake-format',
      message: "A newer Tarn wrote this lake's history of runs.",
      hint: 'Update Tarn, or delete the folder .tarn to start a new history.',
    });
  }
  if (done === MIGRATIONS.length) return;
  for (const migration of MIGRATIONS.slice(done)) db.exec(migration);
  db.pragma(`user_version = ${MIGRATIONS.length}`);
}
