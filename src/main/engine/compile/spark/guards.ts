import { BOOL, STRING } from '../data-type.ts';
import { call, coalesce, type Expr, fail, holes, literal, when } from '../expr.ts';

/** What becomes of a value that an operation cannot take: an error, or null. */
export type Mode = 'ansi' | 'try';

export const holds = (template: string, ...args: Expr[]) => call(BOOL, template, ...args);

/** `result`, but null when any of `inputs` is. */
export function strict(inputs: readonly Expr[], result: Expr): Expr {
  const nullable = inputs.filter((input) => input.kind !== 'literal' || input.value === null);
  if (nullable.length === 0) return result;
  return when(holds(`${holes(nullable, ' IS NOT NULL AND ')} IS NOT NULL`, ...nullable), result);
}

/** Several values as one, for a failure to name. */
const shown = (inputs: readonly Expr[]) =>
  inputs.length === 1 ? inputs[0]! : call(STRING, `concat_ws(', ', ${holes(inputs)})`, ...inputs);

/** For an `attempt` that gives null where it could not take its `inputs`. */
export function orFail(attempt: Expr, inputs: readonly Expr[], reason: string, mode: Mode = 'ansi'): Expr {
  return mode === 'try'
    ? attempt
    : coalesce(attempt, strict(inputs, fail(attempt.type, reason, shown(inputs))));
}

export function failIf(
  condition: Expr,
  value: Expr,
  reason: string,
  result: Expr,
  mode: Mode = 'ansi',
): Expr {
  return when(
    condition,
    mode === 'try' ? literal(result.type, null) : fail(result.type, reason, value),
    result,
  );
}
