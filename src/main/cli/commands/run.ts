import { type Command, InvalidArgumentError } from 'commander';
import type { ContextValues } from '../../../shared/config/pipeline.ts';
import type { Run } from '../../../shared/run.ts';
import { runTurns } from '../../engine/lake/dependencies.ts';
import type { ServiceContext } from '../../service/context.ts';
import { requirePipeline } from '../../service/pipelines/require-pipeline.ts';
import { outcomeOf } from '../../service/runs/outcomes.ts';
import type { RunOptions } from '../../service/runs/run-options.ts';
import { exitCodeOfRuns } from '../exit-code.ts';
import { printNotices, reportRuns } from '../report-runs.ts';
import { tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

interface Options {
  full?: boolean;
  offline?: boolean;
  context?: ContextValues;
  json?: boolean;
}

function addContextValue(pair: string, values: ContextValues = {}): ContextValues {
  const at = pair.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as key=value.');
  return { ...values, [pair.slice(0, at)]: pair.slice(at + 1) };
}

/** A pipeline that fails stops only those that read its tables. */
async function runAll({ lake, queue, signal }: ServiceContext, options: RunOptions): Promise<Run[]> {
  const runs: Run[] = [];
  for (const { slug, reads, early } of runTurns(lake)) {
    const failures = runs.filter(({ status }) => status === 'failed');
    if (failures.some(({ pipeline }) => pipeline === slug)) continue;
    const failed = failures.find(({ pipeline }) => reads.includes(pipeline));
    const turn: RunOptions = {
      ...options,
      // Like a run at start, an early turn leaves for later what reads a table that is not written yet.
      trigger: early ? 'start' : options.trigger,
      fetch: runs.some(({ pipeline }) => pipeline === slug) ? undefined : options.fetch,
    };
    const message = `Not run, because it reads the tables of ${failed?.pipeline}, which failed.`;
    runs.push(
      failed
        ? queue.record(slug, options, outcomeOf({ code: 'dependency', message }))
        : await queue.run(slug, turn),
    );
    if (signal.aborted) break;
  }
  if (runs.length === 0) tell('The lake has no pipelines. Make one with "tarn init".');
  return runs;
}

export function define(command: Command): void {
  command
    .argument('[slug]', 'the pipeline to run (default: all, in dependency order)')
    .option('--full', 'recompute everything, whatever has changed')
    .option('--offline', 'fetch no imports: build from what the lake holds')
    .option('--context <key=value>', 'a value for inject_value; may be repeated', addContextValue)
    .option('--json', 'print one line of JSON for each run')
    .action((slug: string | undefined, { full, offline, context: values, json }: Options) =>
      withService(command, async ({ context }) => {
        if (slug !== undefined) requirePipeline(context.lake, slug);
        printNotices(context);
        reportRuns(context, json);
        const options: RunOptions = {
          trigger: 'manual',
          full,
          fetch: offline ? undefined : 'all',
          context: values,
        };
        const runs =
          slug === undefined ? await runAll(context, options) : [await context.queue.run(slug, options)];
        process.exitCode = exitCodeOfRuns(runs);
      }),
    );
}
