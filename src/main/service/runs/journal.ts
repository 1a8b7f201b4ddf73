import type { LogLine, Run } from '../../../shared/run.ts';
import { tryLock } from '../../engine/lake/lock.ts';
import type { ServiceContext } from '../context.ts';

const INTERRUPTED = {
  code: 'interrupted',
  message: 'Tarn was stopped before this run ended.',
  hint: 'Each table is wholly as it was or wholly new. The next run does what is left.',
};

const seatLock = (seat: number) => `seat-${seat}`;

/**
 * Writes this process's runs into the history, and tells listeners. The process holds a numbered lock, its seat,
 * for as long as it lives: an unfinished run whose seat is free was interrupted.
 */
export class Journal {
  readonly seat: number;
  readonly close: () => void;
  readonly #context: ServiceContext;
  readonly #finishListeners: ((run: Run) => void)[] = [];

  constructor(context: ServiceContext) {
    this.#context = context;
    const history = context.store.runs;
    let seat = 0;
    let leave;
    while (!(leave = tryLock(context.lake, seatLock(seat)))) seat++;
    this.seat = seat;
    this.close = leave;
    if (history.unfinished().length === 0) return;
    this.#interruptRunsOf(seat);
    this.markInterrupted();
  }

  save(run: Run): void {
    this.#context.store.runs.save(run, this.seat);
    this.#context.emit('run.changed', run);
  }

  /** Listeners hear of the end even when the history cannot be written. */
  finish(run: Run): void {
    try {
      this.#context.store.runs.save(run, this.seat);
      this.#context.store.runs.trim(run.pipeline);
    } finally {
      this.#context.emit('run.changed', run);
      for (const listener of this.#finishListeners) listener(run);
    }
  }

  /** Unlike `run.changed`, this tells only of the runs of this process. */
  onFinish(listener: (run: Run) => void): void {
    this.#finishListeners.push(listener);
  }

  discard({ id, pipeline }: Run): void {
    this.#context.store.runs.remove(id);
    this.#context.emit('run.discarded', { id, pipeline });
  }

  log(id: string, level: LogLine['level'], message: string): void {
    const line = { at: new Date().toISOString(), level, message };
    try {
      this.#context.store.runs.log(id, line);
    } catch {
      // A full disk is the run's to report; losing a line of its log must not end the process.
    }
    this.#context.emit('run.log', { id, ...line });
  }

  /** Ends the runs that dead processes have left unfinished. */
  markInterrupted(): void {
    for (const seat of new Set(this.#context.store.runs.unfinished().map(({ owner }) => owner))) {
      const release = seat !== this.seat && tryLock(this.#context.lake, seatLock(seat));
      if (!release) continue;
      try {
        this.#interruptRunsOf(seat);
      } finally {
        release();
      }
    }
  }

  #interruptRunsOf(seat: number): void {
    for (const { owner, run } of this.#context.store.runs.unfinished()) {
      if (owner === seat) this.save({ ...run, status: 'interrupted', problems: [INTERRUPTED] });
    }
  }
}
