import { BOOL, STRING } from '../data-type.ts';
import { call, coalesce, columnsRead, type Expr, isNull, literal, text, when } from '../expr.ts';
import { WHITE_SPACE } from '../read-text.ts';

/*
 * A value that `cast` or `parse_date` cannot read is a fault. It does not stop the query: it travels beside the
 * value, so that one pass finds every file to hold back, and so that `if` and `coalesce` can make it harmless.
 */

/** A node that can fault. */
export interface Site {
  /** The source column that it reads, where there is just one. */
  column?: string;
  /** What it could not read the value as. */
  expected: string;
}

export interface Checked {
  value: Expr;
  /** Null on a sound row; else the site's index, a colon and the value. */
  fault?: Expr;
  /** True where a `coalesce` stood in for a fault. */
  rescued?: Expr;
  /** The sum that was too large for its type, if any. Unlike a fault, nothing forgives it. */
  overflow?: Expr;
}

const MARKS = { fault: STRING, rescued: BOOL, overflow: STRING };
type Mark = keyof typeof MARKS;

function firstOf(marks: (Expr | undefined)[]): Expr | undefined {
  const [first, ...rest] = marks.filter((mark) => mark !== undefined);
  return first && coalesce(first, ...rest);
}

const withMarks = (value: Expr, markOf: (mark: Mark) => Expr | undefined): Checked => ({
  value,
  fault: markOf('fault'),
  rescued: markOf('rescued'),
  overflow: markOf('overflow'),
});

/** A value computed from all of its parts. */
export function derived(parts: Checked[], build: (...values: Expr[]) => Expr | Checked): Checked {
  const built = build(...parts.map(({ value }) => value));
  const own = 'kind' in built ? { value: built } : built;
  return withMarks(own.value, (mark) => firstOf([...parts, own].map((part) => part[mark])));
}

/** A reading of `input` that gives null where it fails. Blank text is no value, so it is no fault. */
export function guarded(
  input: Checked,
  sites: Site[],
  expected: string,
  read: (value: Expr) => Expr,
): Checked {
  const value = read(input.value);
  if (value === input.value) return input;
  const [column, another] = columnsRead(input.value);
  const own = { column: another ? undefined : column, expected };
  // Equal nodes share a site, so that their faults are one expression and are computed once.
  const known = sites.findIndex((other) => other.column === own.column && other.expected === expected);
  const site = known === -1 ? sites.push(own) - 1 : known;
  const present =
    input.value.type.kind === 'string'
      ? call(BOOL, "trim(#0, #1) <> ''", input.value, text(WHITE_SPACE))
      : call(BOOL, '#0 IS NOT NULL', input.value);
  const fault = when(isNull(value), when(present, call(STRING, `'${site}:' || #0::VARCHAR`, input.value)));
  return derived([input], () => ({ value, fault }));
}

function markOfBranch(mark: Mark, condition: Expr, taken: Checked, other: Checked): Expr | undefined {
  const none = literal(MARKS[mark], null);
  return (taken[mark] ?? other[mark]) && when(condition, taken[mark] ?? none, other[mark] ?? none);
}

/** `if`: only the branch that is taken can fault. */
export const chosen = (condition: Checked, taken: Checked, other: Checked): Checked =>
  withMarks(when(condition.value, taken.value, other.value), (mark) =>
    firstOf([condition[mark], markOfBranch(mark, condition.value, taken, other)]),
  );

/** `coalesce`: a fault that left an argument null is forgiven when a later argument has a value. */
export function firstPresent([first, ...others]: Checked[]): Checked {
  if (others.length === 0) return first!;
  const rest = firstPresent(others);
  const later: Checked = first!.fault
    ? {
        ...rest,
        fault: firstOf([when(isNull(rest.value), first!.fault), rest.fault]),
        rescued: firstOf([
          call(BOOL, 'CASE WHEN #0 IS NOT NULL AND #1 IS NOT NULL THEN true END', first!.fault, rest.value),
          rest.rescued,
        ]),
      }
    : rest;
  const result = withMarks(coalesce(first!.value, rest.value), (mark) =>
    markOfBranch(mark, isNull(first!.value), later, first!),
  );
  return { ...result, overflow: firstOf([first!.overflow, result.overflow]) };
}
