import { Worker } from 'node:worker_threads';
import { CANCELLED, ProblemError, toProblem } from '../../../shared/problem.ts';
import type { Observer } from '../run/run-context.ts';
import type { FromWorker, JobRequest, ToWorker } from './messages.ts';

/** Left to itself, V8 lets the short-lived objects of a long fetch take over 100 MB. */
const YOUNG_HEAP_MB = 24;

interface Pending extends PromiseWithResolvers<unknown> {
  observer: Partial<Observer>;
}

/** One worker thread, started on first use and again after a crash. */
export class EngineThread {
  readonly #entry: string;
  readonly #pending = new Map<number, Pending>();
  #worker: Worker | undefined;
  #lastId = 0;
  #closed = false;

  constructor(entry: string) {
    this.#entry = entry;
  }

  async call(request: JobRequest, observer: Partial<Observer> = {}): Promise<unknown> {
    if (this.#closed || observer.signal?.aborted) throw new ProblemError(CANCELLED);
    const id = ++this.#lastId;
    this.#send({ ...request, id });
    const pending = { ...Promise.withResolvers(), observer };
    const cancel = () => this.#send({ kind: 'cancel', id });
    this.#pending.set(id, pending);
    observer.signal?.addEventListener('abort', cancel);
    try {
      return await pending.promise;
    } finally {
      this.#pending.delete(id);
      observer.signal?.removeEventListener('abort', cancel);
    }
  }

  /** Lets every job stop by itself first: ending a thread in the middle of a query aborts the process. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const id of this.#pending.keys()) this.#send({ kind: 'cancel', id });
    await Promise.allSettled([...this.#pending.values()].map(({ promise }) => promise));
    await this.#worker?.terminate();
  }

  #send(message: ToWorker): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(message);
  }

  #start(): Worker {
    let cause = 'its thread ended';
    return new Worker(this.#entry, {
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    })
      .on('message', (message: FromWorker) => this.#receive(message))
      .on('error', (error) => (cause = toProblem(error).message))
      .on('exit', () => {
        this.#worker = undefined;
        const crash = new ProblemError({
          code: 'engine-crashed',
          message: `The engine stopped unexpectedly: ${cause}.`,
          hint: 'No table is left half written. Try again.',
        });
        for (const { reject } of this.#pending.values()) reject(crash);
      });
  }

  #receive(message: FromWorker): void {
    const pending = this.#pending.get(message.id);
    if (message.kind === 'log') pending?.observer.log?.(message.level, message.message);
    else if (message.kind === 'progress') pending?.observer.progress?.(message.progress);
    else if (message.kind === 'done') pending?.resolve(message.result);
    else pending?.reject(new ProblemError(message.problem));
  }
}
