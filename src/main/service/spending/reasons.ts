import { isDeepStrictEqual } from 'node:util';
import type { Reason, Transaction } from '../../../shared/api/spending.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { lookupsById, type Rule, ruleFinder } from '../../engine/compile/mapping/lookup.ts';

/** Which of a row's patterns it was: each stands as a row of its own, and the longest that matches is named. */
function patternFinder({ lookup, row }: Rule): (value: string) => string {
  const rows = row.input_patterns.map((text) => ({
    input_patterns: [text],
    output: text,
    priority: text.length,
  }));
  const find = ruleFinder({ ...lookup, children: [], rows });
  return (value) => find(value)!.row.output;
}

/** The lookups that the `category` column tries in turn, each with the column that holds what it is given. */
function categoryLookups({ mappings, lookup_mappings }: PipelineConfig) {
  const columns =
    mappings.find(({ analytic_table_id }) => analytic_table_id === 'transactions')?.columns ?? [];
  const expr = columns.find(({ name }) => name === 'category')?.expr;
  const lookups = new Map(lookupsById(lookup_mappings));
  return (expr?.kind === 'coalesce' ? expr.args : [expr]).flatMap((node) => {
    if (node?.kind !== 'lookup_ref') return [];
    const lookup = lookups.get(node.lookup_id)!;
    const input = columns.find((column) => isDeepStrictEqual(column.expr, node.input))?.name;
    return input ? [{ lookup, id: node.lookup_id, input }] : [];
  });
}

/** Tells which rule decides a transaction's category, by the matchers that a run uses. */
export function reasonFinder(config: PipelineConfig): (transaction: Transaction) => Reason | null {
  const lookups = categoryLookups(config).map((one) => ({ ...one, find: ruleFinder(one.lookup, one.id) }));
  const patterns = new Map<Rule, ReturnType<typeof patternFinder>>();
  return (transaction) => {
    for (const { lookup, input, find } of lookups) {
      const value = transaction[input as keyof Transaction];
      const rule = typeof value === 'string' && find(value);
      if (!rule) continue;
      if (!patterns.has(rule)) patterns.set(rule, patternFinder(rule));
      const pattern = patterns.get(rule)!(value);
      return { lookup: lookup.id, name: lookup.name ?? lookup.id, pattern, category: rule.row.output };
    }
    return null;
  };
}

/** Every category that a rule can give. */
export function ruleCategories(config: PipelineConfig): string[] {
  const rules = lookupsById(categoryLookups(config).map(({ lookup }) => lookup)).flatMap(
    ([, { rows }]) => rows,
  );
  return [...new Set(rules.map(({ output }) => output))].toSorted(new Intl.Collator().compare);
}
