import { dueAfter } from '../../../shared/schedule.ts';
import { tryLock } from '../../engine/lake/lock.ts';
import type { ServiceContext } from '../context.ts';
import { type Recurring, Timetable } from './timetable.ts';

/** Timers stand still while a laptop sleeps, and another process may give up the lock: so no wait is longer. */
const LONGEST_WAIT_MS = 5000;

/** Fires what is due. Of all the processes that have a lake open, only the holder of its lock does. */
export class Scheduler {
  readonly #context: ServiceContext;
  readonly #list: () => Recurring[];
  readonly #timetable: Timetable;
  readonly #running = new Map<string, Promise<void>>();
  #release: (() => void) | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(context: ServiceContext, list: () => Recurring[]) {
    this.#context = context;
    this.#list = list;
    this.#timetable = new Timetable(context.store);
    context.onClose(async () => {
      clearTimeout(this.#timer);
      await Promise.all(this.#running.values());
      this.#release?.();
    });
  }

  /** Fires whatever is due now, and waits for the next. */
  look(): void {
    clearTimeout(this.#timer);
    if (this.#context.signal.aborted) return;
    let waitMs = LONGEST_WAIT_MS;
    try {
      this.#release ??= tryLock(this.#context.lake, 'schedules');
      if (this.#release) waitMs = Math.min(waitMs, ...this.#list().map((job) => this.#consider(job)));
    } catch {
      // The lake's disk is full or away. What is due stays due, and runs report the fault.
    }
    this.#timer = setTimeout(() => this.look(), waitMs);
  }

  /** Gives how long the job can wait. */
  #consider(job: Recurring): number {
    if (this.#running.has(job.key)) return Infinity;
    const now = Date.now();
    const due = this.#timetable.due(job, now);
    if (due <= now) {
      this.#running.set(job.key, this.#fire(job, now));
      return Infinity;
    }
    // A new schedule starts counting now, and so does one that a clock set back has left in the future.
    if ((this.#timetable.since(job.key) ?? Infinity) > now) this.#timetable.set(job.key, now);
    return due - now;
  }

  async #fire(job: Recurring, started: number): Promise<void> {
    try {
      await job.fire();
      // One that was cut short by quitting stays due.
      if (this.#context.signal.aborted) return;
      // Times that passed while it ran are skipped.
      const now = Date.now();
      this.#timetable.set(job.key, dueAfter(job.timing, started) > now ? started : now);
      this.#running.delete(job.key);
      job.moved();
      this.look();
    } catch {
      // Its time could not be stored, so it is held back a while instead of firing without pause.
      setTimeout(() => this.#running.delete(job.key), LONGEST_WAIT_MS).unref();
    }
  }
}
