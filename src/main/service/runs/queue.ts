import { randomUUID } from 'node:crypto';
import { CANCELLED, toProblem } from '../../../shared/problem.ts';
import { NO_COUNTS, type Run } from '../../../shared/run.ts';
import type { RunOutcome } from '../../engine/run/run-context.ts';
import { explainDiskError } from '../../engine/lake/disk-faults.ts';
import type { ServiceContext } from '../context.ts';
import { executeRun } from './execute-run.ts';
import { Journal } from './journal.ts';
import { isNews, outcomeOf } from './outcomes.ts';
import { coalesce, isPrompted, type RunOptions } from './run-options.ts';

interface Entry {
  run: Run;
  options: RunOptions;
  controller: AbortController;
  ending: PromiseWithResolvers<Run>;
}

function queuedRun(pipeline: string, { trigger, full = false }: RunOptions, id: string = randomUUID()): Run {
  const started_at = new Date().toISOString();
  return {
    id,
    pipeline,
    status: 'queued',
    trigger,
    full,
    started_at,
    duration_ms: 0,
    ...NO_COUNTS,
    problems: [],
    nodes: [],
  };
}

function endedRun(run: Run, { status, counts, problems, nodes }: RunOutcome): Run {
  const duration_ms = run.status === 'running' ? Math.max(0, Date.now() - Date.parse(run.started_at)) : 0;
  return { ...run, status, duration_ms, ...counts, problems, nodes };
}

/**
 * Runs go one at a time, since each needs the lake's write lock, and a pipeline goes before those that read it.
 * One that may fetch holds up only its own pipeline, as a server can be slow; it then waits for the lock.
 * A pipeline has at most one run waiting: further prompts join it.
 */
export class Queue {
  readonly journal: Journal;
  readonly #context: ServiceContext;
  readonly #waiting = new Map<string, Entry>();
  readonly #active = new Map<string, Entry>();
  readonly #secondLooks = new Map<string, NodeJS.Timeout>();
  #draining: Promise<void> | undefined;

  constructor(context: ServiceContext) {
    this.#context = context;
    this.journal = new Journal(context);
  }

  enqueue(slug: string, asked: RunOptions): { run: Run; done: Promise<Run> } {
    const waiting = this.#waiting.get(slug);
    const options = waiting ? coalesce(waiting.options, asked) : asked;
    const run = queuedRun(slug, options, waiting?.run.id);
    if (this.#context.signal.aborted)
      return { run, done: Promise.resolve(endedRun(run, outcomeOf(CANCELLED))) };
    if (!isPrompted(asked.trigger)) this.journal.save(run);
    const entry = {
      controller: new AbortController(),
      ending: Promise.withResolvers<Run>(),
      ...waiting,
      run,
      options,
    };
    this.#waiting.set(slug, entry);
    this.#draining ??= this.#drain();
    return { run, done: entry.ending.promise };
  }

  /** Gives the run when it has ended, in whatever way. */
  run(slug: string, options: RunOptions): Promise<Run> {
    return this.enqueue(slug, options).done;
  }

  /** Records a run that did not go through the queue: a restore, or one that cannot be made. */
  record(slug: string, options: RunOptions, outcome: RunOutcome, id?: string): Run {
    const run = endedRun(queuedRun(slug, options, id), outcome);
    this.journal.finish(run);
    return run;
  }

  /** Cancels the runs that `chosen` picks, and gives them once they have stopped. */
  cancel(chosen: (run: Run) => boolean): Promise<Run[]> {
    const entries = [...this.#active.values(), ...this.#waiting.values()].filter(({ run }) => chosen(run));
    for (const entry of entries) {
      entry.controller.abort();
      if (entry === this.#active.get(entry.run.pipeline)) continue;
      this.#waiting.delete(entry.run.pipeline);
      this.#end(entry, outcomeOf(CANCELLED));
    }
    return Promise.all(entries.map(({ ending }) => ending.promise));
  }

  /** Settles when nothing runs or waits. */
  async idle(): Promise<void> {
    while (this.#draining || this.#active.size > 0)
      await Promise.all([this.#draining, ...[...this.#active.values()].map(({ ending }) => ending.promise)]);
  }

  async close(): Promise<void> {
    await this.cancel(() => true);
    await this.idle();
    for (const timer of this.#secondLooks.values()) clearTimeout(timer);
  }

  async #drain(): Promise<void> {
    // Prompts made in one go are all waiting before the first is chosen.
    await Promise.resolve();
    const mayStart = (slug: string) => this.#waiting.has(slug) && !this.#active.has(slug);
    while (this.#waiting.keys().some(mayStart)) {
      const order = this.#waiting.size > 1 ? await this.#dependencyOrder() : [];
      const entry = this.#waiting.get([...order, ...this.#waiting.keys()].find(mayStart) ?? '');
      if (!entry) continue;
      const ended = this.#start(entry);
      if (!entry.options.fetch) await ended;
    }
    this.#draining = undefined;
  }

  async #start(entry: Entry): Promise<void> {
    const slug = entry.run.pipeline;
    this.#waiting.delete(slug);
    this.#active.set(slug, entry);
    this.#end(entry, await this.#execute(entry));
    this.#active.delete(slug);
    this.#draining ??= this.#drain();
  }

  async #dependencyOrder(): Promise<string[]> {
    try {
      const { runOrder } = await import('../../engine/lake/dependencies.ts');
      return runOrder(this.#context.lake).map(({ slug }) => slug);
    } catch {
      // Each run then reports for itself what cannot be read.
      return [];
    }
  }

  async #execute(entry: Entry): Promise<RunOutcome> {
    const { lake, engine } = this.#context;
    const { id, pipeline: slug } = entry.run;
    clearTimeout(this.#secondLooks.get(slug));
    entry.run = { ...entry.run, status: 'running', started_at: new Date().toISOString() };
    try {
      this.journal.save(entry.run);
    } catch (error) {
      return outcomeOf(toProblem(explainDiskError(error, lake)));
    }
    return executeRun(
      engine,
      { ...entry.options, lake, slug, runId: id },
      {
        signal: AbortSignal.any([entry.controller.signal, this.#context.signal]),
        log: (level, message) => this.journal.log(id, level, message),
        progress: (progress) => this.#context.emit('run.progress', { id, ...progress }),
      },
    );
  }

  #end(entry: Entry, outcome: RunOutcome): void {
    const run = endedRun(entry.run, outcome);
    const slug = run.pipeline;
    try {
      if (outcome.changedTables.length > 0)
        this.#context.emit('tables.changed', { slug, tables: outcome.changedTables });
      if (this.#isWorthKeeping(entry.run, outcome)) this.journal.finish(run);
      else this.journal.discard(run);
    } catch (error) {
      run.problems.push(toProblem(explainDiskError(error, this.#context.lake)));
    }
    if (outcome.lookAgainMs !== undefined) {
      this.#secondLooks.set(
        slug,
        setTimeout(() => this.enqueue(slug, { trigger: 'watch' }), outcome.lookAgainMs),
      );
    }
    entry.ending.resolve(run);
  }

  #isWorthKeeping(run: Run, outcome: RunOutcome): boolean {
    if (!isPrompted(run.trigger)) return true;
    if (run.status === 'queued') return false;
    const cutShortByClosing = outcome.status === 'cancelled' && this.#context.signal.aborted;
    if (cutShortByClosing) return outcome.changedTables.length > 0;
    return isNews(outcome, run, this.#context.store.runs.lastFinished(run.pipeline));
  }
}
