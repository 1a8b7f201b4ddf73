import type { Handlers } from '../../../shared/api/method.ts';
import type { runMethods } from '../../../shared/api/runs.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { ServiceContext } from '../context.ts';
import { requirePipeline } from '../pipelines/require-pipeline.ts';

export function runHandlers(context: ServiceContext): Handlers<typeof runMethods> {
  const history = () => {
    context.queue.journal.markInterrupted();
    return context.store.runs;
  };

  function findRun(id: string) {
    const run = history().find(id);
    if (!run) throw new ProblemError({ code: 'not-found', message: `The history has no run "${id}".` });
    return run;
  }

  return {
    'runs.start': ({ slug, full }) => {
      requirePipeline(context.lake, slug);
      return context.queue.enqueue(slug, { trigger: 'manual', full, fetch: 'all' }).run;
    },
    'runs.cancel': async ({ id }) => {
      const cancelled = await context.queue.cancel((run) => run.id === id);
      if (
        cancelled.length > 0 ||
        !history()
          .unfinished()
          .some(({ run }) => run.id === id)
      )
        return;
      throw new ProblemError({
        code: 'other-process',
        message: 'A tarn command outside this app is making that run.',
        hint: 'Press Ctrl-C in its terminal.',
      });
    },
    'runs.list': (filter) => history().list(filter),
    'runs.get': ({ id }) => {
      const run = findRun(id);
      return { run, log: context.store.runs.logOf(run.id) };
    },
  };
}
