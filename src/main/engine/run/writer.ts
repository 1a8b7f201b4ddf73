import type { Problem } from '../../../shared/problem.ts';
import type { NodeReport } from '../../../shared/run.ts';
import type { RunContext } from './run-context.ts';
import type { Sources } from './sources.ts';

/** What a writer has to say, filled in as it goes so that a failure loses none of it. */
export interface Written {
  /** A report for each of the writer's nodes, in their order. */
  nodes: NodeReport[];
  /** Files that were held back. */
  held: Problem[];
  lookAgainMs?: number;
}

/** The mappings of one table, one promotion, or one import: whatever commits a table at once. */
export interface Writer {
  /** The nodes that it reports on. */
  nodes: Pick<NodeReport, 'kind' | 'id'>[];
  table: string;
  /** The writers of this run whose tables or id mappings it reads. */
  needs: Writer[];
  /** Throws to fail, which leaves the table as it was. */
  write(run: RunContext, sources: Sources, written: Written): Promise<void>;
}

/** Thrown to leave a table as it is for now, which is no problem. Its message says why. */
export class NotYet extends Error {}

/** Thrown after waiting for files to be still, so that the run takes a new look at them from its first table on. */
export class Waited extends Error {}

/** Adds the time that `work` takes to a stage of a report. */
export async function timed<T>(report: NodeReport, stage: string, work: () => T | Promise<T>): Promise<T> {
  const start = performance.now();
  try {
    return await work();
  } finally {
    report.timings[stage] = (report.timings[stage] ?? 0) + Math.round(performance.now() - start);
  }
}
