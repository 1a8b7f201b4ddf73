import { packagePath } from '../lake/paths.ts';
import type { Observer } from '../run/run-context.ts';
import { EngineThread } from './engine-thread.ts';
import { type JobInput, type JobName, type JobResult, writingJobs } from './jobs.ts';

const ENTRY = packagePath(
  import.meta.url.endsWith('.ts') ? 'src/main/engine/worker/main.ts' : 'out/main/worker.js',
);

/** The main thread's handle on the engine. */
export class Engine {
  readonly #writer = new EngineThread(ENTRY);
  readonly #reader = new EngineThread(ENTRY);

  call<Name extends JobName>(name: Name, input: JobInput<Name>, observer: Partial<Observer> = {}) {
    return this.#threadFor(name).call({ kind: 'start', job: name, input }, observer) as Promise<
      JobResult<Name>
    >;
  }

  /** Has a job's code loaded while this thread does something else. */
  warm(name: JobName): void {
    // A job that cannot be loaded says so when it is called.
    this.#threadFor(name)
      .call({ kind: 'load', job: name })
      .catch(() => {});
  }

  async close(): Promise<void> {
    await Promise.all([this.#writer.close(), this.#reader.close()]);
  }

  #threadFor(name: JobName): EngineThread {
    return name in writingJobs ? this.#writer : this.#reader;
  }
}
