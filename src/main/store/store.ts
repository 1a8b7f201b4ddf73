import type { Database } from 'better-sqlite3';
import type { Problem } from '../../shared/problem.ts';
import { openDatabase } from './database.ts';
import { RunHistory } from './run-history.ts';

/** What a lake remembers but could do without: it is gone when `.tarn/` is deleted. */
export class Store {
  readonly db: Database;
  readonly runs: RunHistory;
  /** What was mended or set aside on opening. */
  readonly notices: Problem[];

  constructor(lake: string) {
    ({ db: this.db, notices: this.notices } = openDatabase(lake));
    this.runs = new RunHistory(this.db);
  }

  /** A small JSON value, such as when a schedule last fired. */
  get<Value>(key: string): Value | undefined {
    const text = this.db.prepare<[string], string>('SELECT value FROM state WHERE key = ?').pluck().get(key);
    return text === undefined ? undefined : (JSON.parse(text) as Value);
  }

  /** Undefined removes the key. */
  set(key: string, value: unknown): void {
    if (value === undefined) this.db.prepare('DELETE FROM state WHERE key = ?').run(key);
    else this.db.prepare('REPLACE INTO state VALUES (?, ?)').run(key, JSON.stringify(value));
  }

  close(): void {
    this.db.close();
  }
}
