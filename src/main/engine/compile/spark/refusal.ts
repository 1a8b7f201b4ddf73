import { ProblemError } from '../../../../shared/problem.ts';

class Refusal extends ProblemError {}

/** Refuses an expression. The nearest `atPosition` around the call adds where in the text it stands. */
export function refuse(message: string, hint?: string): never {
  throw new Refusal({ code: 'config-expression', message, ...(hint && { hint }) });
}

/** `at` is an offset into the expression's text. */
export function refuseAt(at: number, message: string, hint?: string): never {
  throw new ProblemError({
    code: 'config-expression',
    message: `${message.replace(/\.$/, '')} (at character ${at + 1}).`,
    ...(hint && { hint }),
  });
}

export function atPosition<T>(at: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) refuseAt(at, error.message, error.problem.hint);
    throw error;
  }
}
