import type { Problem } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';

export const EXIT = { done: 0, failed: 1, usage: 2 } as const;

/** The problems that mean wrong usage or an invalid config. */
const USAGE_CODES =
  /^(config|usage$|bad-call$|not-found$|no-lake$|query$|read-only$|(unknown|ambiguous)-table$)/;

export const exitCodeOf = ({ code }: Problem) => (USAGE_CODES.test(code) ? EXIT.usage : EXIT.failed);

function exitCodeOfRun({ status, problems }: Run): number {
  if (status === 'completed') return EXIT.done;
  return status === 'failed' && problems.some(({ code }) => code.startsWith('config'))
    ? EXIT.usage
    : EXIT.failed;
}

/** The worst of the runs decides. */
export const exitCodeOfRuns = (runs: readonly Run[]) => Math.max(EXIT.done, ...runs.map(exitCodeOfRun));
