import { counted } from '../../shared/counted.ts';
import { rowFates, type Run } from '../../shared/run.ts';
import type { ServiceContext } from '../service/context.ts';
import { plain, print, printJson, printProblem, tell } from './terminal.ts';

const CLEAR_LINE = '\r\u001b[K';

const SHORT_ID_LENGTH = 8;

export const shortId = (runId: string) => runId.slice(0, SHORT_ID_LENGTH);

/** Swedish writes dates as ISO does, here in the local time zone. */
export const localTime = (time: string) => new Date(time).toLocaleString('sv');

/** What a run did, as in "1 file read, 190 rows written, 22 already there". */
export function describeWork(run: Run): string {
  if (run.nodes[0]?.kind === 'restore') return `${run.nodes[0].table} restored`;
  const { added, others } = rowFates(run);
  const parts = [
    run.files_read > 0 && `${counted(run.files_read, 'file')} read`,
    run.rows_in + run.rows_out > 0 && `${counted(added, 'row')} written`,
    ...others.map(([count, what]) => count > 0 && `${count.toLocaleString('en')} ${what}`),
  ];
  return parts.filter(Boolean).join(', ') || (run.status === 'completed' ? 'nothing new' : 'nothing written');
}

export const describeRun = (run: Run) =>
  `${run.pipeline}: ${run.status}, ${describeWork(run)} (${run.duration_ms} ms)`;

export function printNotices({ store }: ServiceContext): void {
  for (const notice of store.notices) printProblem(notice, tell);
}

function showProgress(text: string): void {
  if (process.stderr.isTTY)
    process.stderr.write(CLEAR_LINE + plain(text).slice(0, process.stderr.columns - 1));
}

/** Prints each run of this process as it ends, and on a terminal its progress. */
export function reportRuns(context: ServiceContext, json = false, each?: (run: Run) => void): void {
  context.on('run.progress', ({ stage, fraction }) => {
    showProgress(fraction === undefined ? stage : `${stage} ${Math.round(fraction * 100)}%`);
  });
  context.on('run.discarded', () => showProgress(''));
  context.queue.journal.onFinish((run) => {
    showProgress('');
    each?.(run);
    if (json) return printJson(run);
    print(describeRun(run));
    for (const problem of run.problems) printProblem(problem, (line) => tell(`  ${line}`));
  });
}
