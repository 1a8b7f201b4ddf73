import { LIMITS } from '../../shared/limits.ts';
import { ProblemError } from '../../shared/problem.ts';
import type { Observer } from '../engine/run/run-context.ts';
import type { Secrets } from './secrets/secrets.ts';

export const DEFAULT_TIMEOUT_SECONDS = 60;

/** What a connector works with during one fetch. */
export interface Connection extends Observer {
  lake: string;
  secrets: Secrets;
  /** A folder for the replies, removed afterwards. */
  dir: string;
  /** How long the other side may stay silent. */
  timeoutSeconds: number;
  /** Set when testing a connection: the first page, or this many rows of a query, will do. */
  sample?: number;
}

export const timedOut = (host: string, { timeoutSeconds }: Pick<Connection, 'timeoutSeconds'>) =>
  new ProblemError({
    code: 'timeout',
    message: `${host} sent nothing for ${timeoutSeconds} seconds.`,
    hint: 'If it needs longer, raise `timeoutSeconds`.',
  });

export function checkSize(bytes: number): void {
  if (bytes <= LIMITS.fetchBytes) return;
  throw new ProblemError({
    code: 'limit',
    message: `One fetch can bring at most ${LIMITS.fetchBytes / 2 ** 30} GiB.`,
    hint: 'Ask for fewer rows or columns.',
  });
}

/** The innermost reason that a network error gives. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (error instanceof AggregateError) return reasonOf(error.errors[0]);
  return error.cause ? reasonOf(error.cause) : error.message;
}
