import { type Problem, ProblemError, toProblem } from '../../../shared/problem.ts';
import { type Failure, FAILURE_MARK } from '../compile/emit-expr.ts';
import { explainDiskError } from '../lake/disk-faults.ts';
import { shown } from '../read/hold.ts';
import { splitOrigin } from '../write/origins.ts';

/** Turns what a `fail` node raised into a problem at its row's file and line; `files` are by rank. */
export async function tracingFailures<T>(files: readonly string[], work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const facts = (cause as Error).message?.split(FAILURE_MARK)[1]?.split('\n')[0];
    if (cause instanceof ProblemError || !facts?.startsWith('["')) throw cause;
    const [site, reason, value, origin] = JSON.parse(facts) as Failure;
    const { rank, line } = splitOrigin(origin ?? -1);
    const place = files[rank] === undefined ? {} : { file: files[rank], line };
    const message = `${site}: ${value === null ? 'null' : shown(value)} ${reason.replace(/\.$/, '')}.`;
    throw new ProblemError({ code: 'bad-value', message, ...place }, { cause });
  }
}

/** Any error of a run as a problem. DuckDB's quotation of Tarn's own SQL helps nobody, and is left out. */
export function runProblem(error: unknown): Problem {
  const problem = toProblem(explainDiskError(error, "the lake's folder"));
  return { ...problem, message: problem.message.split('\n\nLINE ')[0]! };
}
