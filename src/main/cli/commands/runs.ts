import type { Command } from 'commander';
import type { LogLine, Run } from '../../../shared/run.ts';
import { runHandlers } from '../../service/runs/handlers.ts';
import { describeRun, describeWork, localTime, printNotices, shortId } from '../report-runs.ts';
import { print, printColumns, printJson, printProblem } from '../terminal.ts';
import { withService } from '../with-service.ts';

/** JSON is for programs, and has the whole history. */
const ROWS_SHOWN = 50;

function printHistory(runs: Run[]): void {
  if (runs.length === 0) return print('No runs yet.');
  printColumns([
    ['ID', 'STARTED', 'PIPELINE', 'TRIGGER', 'STATUS', 'TOOK', 'WORK'],
    ...runs.map((run) => [
      shortId(run.id),
      localTime(run.started_at),
      run.pipeline,
      run.trigger,
      run.status,
      `${run.duration_ms} ms`,
      describeWork(run),
    ]),
  ]);
}

function printRun(run: Run, log: LogLine[]): void {
  print(describeRun(run));
  print(`Run ${run.id}, started ${localTime(run.started_at)}, trigger ${run.trigger}`);
  printColumns(
    run.nodes.map(({ kind, id, table, outcome, reason }) => [`  ${kind} ${id}`, table, outcome, reason]),
  );
  for (const problem of run.problems) printProblem(problem, print);
  printColumns(log.map(({ at, level, message }) => [localTime(at), level, message]));
}

export function define(command: Command): void {
  command
    .argument('[id]', 'a run to show with its log; the start of its id is enough')
    .option('--json', 'print JSON: an array of runs, newest first, or one run with its log')
    .action((id: string | undefined, { json }: { json?: boolean }) =>
      withService(command, async ({ context }, stop) => {
        printNotices(context);
        const handlers = runHandlers(context);
        if (id === undefined) {
          const runs = await handlers['runs.list'](
            { offset: 0, limit: json ? Number.MAX_SAFE_INTEGER : ROWS_SHOWN },
            stop,
          );
          return json ? printJson(runs) : printHistory(runs);
        }
        const { run, log } = await handlers['runs.get']({ id }, stop);
        return json ? printJson({ ...run, log }) : printRun(run, log);
      }),
    );
}
