import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { type Column, INT64 } from './data-type.ts';
import { emitSelect } from './emit-expr.ts';
import { call, type Expr, holes } from './expr.ts';
import { keep, orderTemplate, type Relation } from './plan.ts';
import { quoteColumn, quoteName } from './quote.ts';

const TEST = `${HIDDEN_PREFIX}test`;
const JOINS = { inner: 'JOIN', left: 'LEFT JOIN', right: 'RIGHT JOIN', outer: 'FULL JOIN' };

export const columnList = (columns: readonly Column[]) =>
  columns.map(({ name }) => quoteColumn(name)).join(', ');

/** Selects a run's columns under their own names, for a table's file or a screen. */
export const outwardList = (columns: readonly Column[]) =>
  columns.map(({ name }) => `${quoteColumn(name)} AS ${quoteName(name)}`).join(', ');

/** Selects the columns of a table's files for a run. */
export const inwardList = (columns: readonly Column[]) =>
  columns.map(({ name }) => `${quoteName(name)} AS ${quoteColumn(name)}`).join(', ');

/** Tables that already hold the rows of some relations of a plan. */
export type Kept = ReadonlyMap<Relation, string>;

/** In each round the rows that come first on both of their sides win, and their rivals drop out. */
function emitPairs(from: string, sides: Column[], place: string): string {
  const [a, b] = sides.map(({ name }) => quoteColumn(name));
  const judged = (rows: string) =>
    `SELECT a, b, place, place = min(place) OVER (PARTITION BY a) AND place = min(place) OVER (PARTITION BY b) AS won FROM ${rows}`;
  return `WITH RECURSIVE offers AS MATERIALIZED (FROM ${from} WHERE ${a} IS NOT NULL AND ${b} IS NOT NULL),
    rounds AS (
      ${judged(`(SELECT ${a} AS a, ${b} AS b, ${place} AS place FROM offers)`)}
      UNION ALL
      ${judged('(FROM rounds QUALIFY NOT (bool_or(won) OVER (PARTITION BY a) OR bool_or(won) OVER (PARTITION BY b)))')})
    SELECT * FROM offers WHERE ${place} IN (SELECT place FROM rounds WHERE won)`;
}

/** One query for a relation's visible and hidden columns, in no set order. */
export function emitPlan(relation: Relation, kept?: Kept): string {
  const all = [...relation.columns, ...relation.hidden];
  const from = (input: Relation) => `(${emitPlan(input, kept)})`;
  const where = (input: Relation, expr: Expr, test: string, site?: string) =>
    `SELECT ${columnList(all)} FROM (${emitSelect([...all.map(keep), { name: TEST, expr }], from(input), site)}) WHERE ${test}`;

  if (kept?.has(relation)) return `SELECT ${columnList(all)} FROM ${kept.get(relation)}`;
  switch (relation.kind) {
    case 'scan':
      return `SELECT ${columnList(all)} FROM (${relation.sql})`;
    case 'project':
      return emitSelect(relation.outputs, from(relation.input), relation.site);
    case 'filter':
      return where(relation.input, relation.condition, TEST, relation.site);
    case 'dedup': {
      const { keys, by } = relation;
      const template = `row_number() OVER (PARTITION BY ${holes(keys)} ${orderTemplate(by, keys.length)})`;
      return where(
        relation.input,
        call(INT64, template, ...keys, ...by.map(({ expr }) => expr)),
        `${TEST} = 1`,
      );
    }
    case 'pairs':
      return emitPairs(from(relation.input), relation.sides, columnList(relation.order));
    case 'limit':
      return `${emitOrdered(relation.input, kept)} LIMIT ${relation.count}`;
    case 'aggregate':
      return `${emitSelect(relation.outputs, from(relation.input), '', false)} GROUP BY ${columnList(relation.keys)}`;
    case 'join': {
      const on = relation.on.map(({ name }) => quoteColumn(name)).join(' = ');
      return `SELECT ${columnList(all)} FROM ${from(relation.left)} ${JOINS[relation.type]} ${from(relation.right)} ON ${on}`;
    }
    case 'union':
      return relation.inputs
        .map((input) => `SELECT ${columnList(all)} FROM ${from(input)}`)
        .join(' UNION ALL ');
  }
}

/** The same rows, in the relation's order. */
export const emitOrdered = (relation: Relation, kept?: Kept) =>
  `SELECT * FROM (${emitPlan(relation, kept)}) ORDER BY ${columnList(relation.order)}`;
