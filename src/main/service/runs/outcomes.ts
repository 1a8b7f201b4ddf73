import { isDeepStrictEqual } from 'node:util';
import type { Problem } from '../../../shared/problem.ts';
import { NO_COUNTS, type NodeReport, type Run, sumCounts } from '../../../shared/run.ts';
import type { RunOutcome } from '../../engine/run/run-context.ts';

/** The outcome of a run that the engine did not get to make. */
export function outcomeOf(problem: Problem): RunOutcome {
  const nothing = { counts: NO_COUNTS, nodes: [], changedTables: [] };
  return problem.code === 'cancelled'
    ? { ...nothing, status: 'cancelled', problems: [] }
    : { ...nothing, status: 'failed', problems: [problem] };
}

function combineNodes(first: NodeReport[], second: NodeReport[]): NodeReport[] {
  if (second.length === 0) return first;
  return second.map((node) => {
    const before = first.find(({ kind, id }) => kind === node.kind && id === node.id);
    if (before?.outcome !== 'written' || node.outcome === 'failed') return node;
    return node.outcome === 'written' ? { ...node, counts: sumCounts([before.counts, node.counts]) } : before;
  });
}

/** Two looks at a pipeline as one run. What only the first could do, such as a fetch, still decides the status. */
export function combineLooks(first: RunOutcome, second: RunOutcome): RunOutcome {
  const isNew = (problem: Problem) => !second.problems.some((known) => isDeepStrictEqual(known, problem));
  const failedFirst = first.status === 'failed' && second.status !== 'cancelled';
  // A file that was held back while it grew may be whole by now, so that problem is not carried over.
  const carried = first.status === 'attention' ? [] : first.problems.filter(isNew);
  return {
    ...second,
    status: failedFirst ? 'failed' : second.status,
    problems: [...carried, ...second.problems],
    counts: sumCounts([first.counts, second.counts]),
    nodes: combineNodes(first.nodes, second.nodes),
    changedTables: [...new Set([...first.changedTables, ...second.changedTables])],
  };
}

/** Whether a prompted run did or found anything that the run before it has not told already. */
export function isNews(outcome: RunOutcome, { trigger }: Run, previous: Run | undefined): boolean {
  const { status, counts, problems } = outcome;
  // The pipeline was removed after it was prompted.
  if (problems.some(({ code }) => code === 'config-missing')) return false;
  // A new pipeline's first run makes its empty tables, which is no news.
  if (!previous && status === 'completed' && counts.files_read + counts.rows_in === 0) return false;
  if (outcome.changedTables.length > 0 || status !== (previous?.status ?? 'completed')) return true;
  if (status === 'completed' && (counts.files_read > 0 || problems.length === 0))
    return counts.files_read > 0;
  if (status === 'attention' && counts.rows_in > 0) return true;
  // What is still wrong is said once more at each start.
  if (status !== 'completed' && trigger === 'start') return true;
  return JSON.stringify(problems) !== JSON.stringify(previous?.problems ?? []);
}
