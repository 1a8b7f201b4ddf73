import type { ContextValues } from '../../../../shared/config/pipeline.ts';
import type { Taxonomy } from '../../../../shared/config/promotion.ts';
import { requireColumn, within } from '../config-problem.ts';
import { type Column, isFloat, sameName, STRING } from '../data-type.ts';
import { call, coalesce, column, type Expr, type NamedExpr } from '../expr.ts';
import { keep, project, type Relation, type SortKey } from '../plan.ts';
import { sparkCast } from '../spark/cast.ts';
import { compileSpark } from '../spark/compile.ts';

/** What steps know of the world around them. Validation, a preview and a run each give their own. */
export interface StepScope {
  dataset(name: string): Relation;
  /** The mapping's `code`, `id` and extra columns, one row a code. `own` are those that earlier steps publish. */
  idMapping(type: string, own: Relation[]): Relation;
  taxonomies: readonly Taxonomy[];
  context: ContextValues;
  /** While a config is only checked, a context key may yet come from the command line. */
  checking?: boolean;
  now?: Date;
  /** Gives the relation back, made to count its rows under a name. `missed` is a key where it found nothing. */
  watch?: (relation: Relation, name: string, missed?: Expr) => Relation;
}

/** One step's view of its scope. */
export interface Stepping extends StepScope {
  input: Relation;
  /** Names the step in the message of a failure. */
  site: string;
  /** Counts the rows and misses of a join, and then keeps those for which `kept` is true, if it is given. */
  watchJoin: (joined: Relation, missed: Expr, kept?: Expr) => Relation;
  published: { type: string; from: Relation; mapping: Relation }[];
}

export const columnAt = ({ columns }: Relation, name: string, path: string) =>
  within(path, () => requireColumn(columns, name));

export const columnsAt = (relation: Relation, names: readonly string[], path: string): Column[] =>
  names.map((name, index) => columnAt(relation, name, `${path}/${index}`));

export const sparkAt = ({ columns, order }: Relation, sql: string, path: string, { now }: StepScope) =>
  within(path, () => compileSpark(sql, { columns, order: order.map(column), now }));

/** Adds columns. One whose name is taken replaces the other in place. */
export function withColumns(input: Relation, added: NamedExpr[], site: string): Relation {
  const outputs = input.columns.map((old) => added.find(({ name }) => sameName(name, old.name)) ?? keep(old));
  return project(input, [...outputs, ...added.filter((one) => !outputs.includes(one))], site);
}

export const without = (input: Relation, names: readonly string[]) =>
  project(input, input.columns.filter((one) => !names.some((name) => sameName(name, one.name))).map(keep));

/** A code as text, for matching. A whole number is spelled alike in every type, so that 7.0 finds 7. */
export function codeText(value: Expr): Expr {
  const spelled = sparkCast(value, STRING);
  if (!isFloat(value.type) && value.type.kind !== 'decimal') return spelled;
  return coalesce(
    call(STRING, 'CASE WHEN #0 = trunc(#0) THEN TRY_CAST(#0 AS HUGEINT)::VARCHAR END', value),
    spelled,
  );
}

/** Spark's order: nulls come first going up, and last going down. */
export const sparkOrder = (keys: readonly Column[], descending: boolean): SortKey[] =>
  keys.map((key) => ({ expr: column(key), descending, nullsFirst: !descending }));
