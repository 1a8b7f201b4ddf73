import type { Lookup } from '../../../../shared/config/lookup.ts';
import { digest } from '../../lake/digest.ts';
import { compileMatcher, NO_RULE, type PatternSet } from '../../lookup/matcher.ts';
import { INT32, STRING } from '../data-type.ts';
import { call, type Expr, holes, literal, text } from '../expr.ts';

export const LOOKUP_FUNCTION = 'tarn_lookup';

/** One row of a lookup or of its children. */
export interface Rule {
  /** As `lookup_ref` would name the lookup that holds the row. */
  lookupId: string;
  lookup: Lookup;
  /** The row's index there. */
  index: number;
  row: Lookup['rows'][number];
}

/** Every lookup by the id that `lookup_ref` gives it. */
export function lookupsById(lookups: readonly Lookup[], parent = ''): [string, Lookup][] {
  return lookups.flatMap((lookup): [string, Lookup][] => [
    [parent + lookup.id, lookup],
    ...lookupsById(lookup.children ?? [], `${parent}${lookup.id}.`),
  ]);
}

/** The rules in the order in which they are tried. */
function rulesOf(lookup: Lookup, lookupId: string): Rule[] {
  const own = lookup.rows.map((row, index) => ({ lookupId, lookup, index, row }));
  return [
    ...(lookup.children ?? []).flatMap((child) => rulesOf(child, `${lookupId}.${child.id}`)),
    ...own.sort((a, b) => (b.row.priority ?? 0) - (a.row.priority ?? 0)),
  ];
}

function patternSets(rules: readonly Rule[]): PatternSet[] {
  const sets = new Map<string, PatternSet>();
  rules.forEach(({ lookup: { match, case_insensitive }, row }, number) => {
    const key = `${match} ${case_insensitive}`;
    if (!sets.has(key)) sets.set(key, { match, case_insensitive, patterns: [] });
    for (const pattern of row.input_patterns) sets.get(key)!.patterns.push([pattern, number]);
  });
  return [...sets.values()];
}

export function lookupExpr(lookup: Lookup, input: Expr): Expr {
  const rules = rulesOf(lookup, lookup.id);
  const outputs = [...rules.map(({ row }) => row.output), lookup.catch_all?.output ?? null];
  // `concat` turns null into empty text, and lays the strings side by side for the function to read at once.
  const winners = patternSets(rules).map((set) =>
    call(INT32, `${LOOKUP_FUNCTION}(#0, concat(#1))`, text(digest(set) + JSON.stringify(set)), input),
  );
  const candidates = [...winners, literal(INT32, rules.length)];
  const winner = call(INT32, `least(${holes(candidates)})`, ...candidates);
  const list = call(
    { kind: 'array', element: STRING },
    `from_json(#0, '["VARCHAR"]')`,
    text(JSON.stringify(outputs)),
  );
  return call(STRING, 'CASE WHEN #0 IS NOT NULL THEN #1[#2 + 1] END', input, list, winner);
}

/** Finds the rule that decides a value, with the matchers that a run uses. */
export function ruleFinder(lookup: Lookup, lookupId = lookup.id): (value: string) => Rule | undefined {
  const rules = rulesOf(lookup, lookupId);
  const matchers = patternSets(rules).map(compileMatcher);
  return (value) => {
    const bytes = Buffer.from(value);
    return rules[Math.min(NO_RULE, ...matchers.map((matcher) => matcher(bytes, 0, bytes.length)))];
  };
}
