import { dueAfter, type Timing } from '../../../shared/schedule.ts';
import type { Store } from '../../store/store.ts';

/** Something that is done again and again: an import's fetch, or the mirror's poll. */
export interface Recurring {
  key: string;
  timing: Timing;
  /** Whether it has ever been done. An interval that has not is due at once. */
  isNew(): boolean;
  fire(): Promise<unknown>;
  /** Called once its next time is settled. */
  moved(): void;
}

/** When each schedule last fired, kept in SQLite so that it carries on from there at the next launch. */
export class Timetable {
  readonly #db: Store['db'];

  constructor({ db }: Store) {
    this.#db = db;
  }

  since(key: string): number | undefined {
    return this.#db.prepare<[string], number>('SELECT since FROM schedules WHERE key = ?').pluck().get(key);
  }

  set(key: string, since: number): void {
    this.#db.prepare('REPLACE INTO schedules VALUES (?, ?)').run(key, Math.round(since));
  }

  /** However many times were missed, this is one time, so that sleep or downtime leads to one catch-up. */
  due(job: Pick<Recurring, 'key' | 'timing' | 'isNew'>, now: number): number {
    const since = this.since(job.key);
    if (since === undefined && job.timing.cron === undefined && job.isNew()) return now;
    return dueAfter(job.timing, Math.min(since ?? now, now));
  }

  /** As an ISO time, and not in the past. */
  nextRun(job: Pick<Recurring, 'key' | 'timing' | 'isNew'>): string | null {
    const now = Date.now();
    return new Date(Math.max(now, this.due(job, now))).toJSON();
  }
}
