/** The one shape in which anything that went wrong reaches a person. */
export interface Problem {
  code: string;
  message: string;
  /** What to do about it. */
  hint?: string;
  /** A path relative to the lake, with forward slashes. */
  file?: string;
  /** Counted from 1. */
  line?: number;
  column?: string;
  /** A JSON Pointer into `pipeline.json`. */
  path?: string;
}

export const CANCELLED: Problem = { code: 'cancelled', message: 'The work was cancelled.' };

export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem, options?: ErrorOptions) {
    super(problem.message, options);
    this.problem = problem;
  }
}

export function toProblem(error: unknown): Problem {
  if (error instanceof ProblemError) return error.problem;
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}

export function jsonPointer(...segments: readonly PropertyKey[]): string {
  return segments.map((part) => `/${String(part).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** Where a problem is, as in `bank/may.csv:12, column amount`; empty when it has no place. */
export function describePlace({ file, line, column, path }: Problem): string {
  const position = file && line ? `${file}:${line}` : file;
  return [position, column && `column ${column}`, path].filter(Boolean).join(', ');
}
