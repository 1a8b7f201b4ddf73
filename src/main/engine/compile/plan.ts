import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { type Column, INT64 } from './data-type.ts';
import { call, column, type Expr, literal, type NamedExpr, ORIGIN } from './expr.ts';

export interface SortKey {
  expr: Expr;
  descending?: boolean;
  nullsFirst?: boolean;
}

export type JoinType = 'inner' | 'left' | 'right' | 'outer';

export interface Shape {
  /** What the user sees. */
  columns: Column[];
  /** Carried beside them: ORIGIN, the `order`, and whatever a writer needs. */
  hidden: Column[];
  /** The hidden columns that sort the rows, ascending. It starts as ingest order. */
  order: Column[];
}

/** The one plan that mappings, promotions and imports all become. `site` names a place for a failure's message. */
export type Relation = Shape &
  (
    | { kind: 'scan'; sql: string; volatile?: readonly string[] }
    | { kind: 'project'; input: Relation; outputs: NamedExpr[]; site: string }
    | { kind: 'filter'; input: Relation; condition: Expr; site: string }
    | { kind: 'dedup'; input: Relation; keys: Expr[]; by: SortKey[] }
    | { kind: 'pairs'; input: Relation; sides: [Column, Column] }
    | { kind: 'limit'; input: Relation; count: number }
    | { kind: 'aggregate'; input: Relation; keys: Column[]; outputs: NamedExpr[] }
    | { kind: 'join'; left: Relation; right: Relation; type: JoinType; on: [Column, Column] }
    | { kind: 'union'; inputs: Relation[] }
  );

const shapeOf = ({ columns, hidden, order }: Shape): Shape => ({ columns, hidden, order });
export const keep = (kept: Column): NamedExpr => ({ name: kept.name, expr: column(kept) });
export const columnOf = ({ name, expr }: NamedExpr): Column => ({ name, type: expr.type });

/** A hidden column's name that the relation does not have yet. */
export const freshName = ({ hidden }: Shape, purpose: string) => `${HIDDEN_PREFIX}${purpose}${hidden.length}`;

/** The rows of a query that has these columns and ORIGIN. While a config is only being checked, `sql` is empty. */
export const scan = (columns: Column[], sql: string): Relation => ({
  kind: 'scan',
  sql,
  columns,
  hidden: [ORIGIN],
  order: [ORIGIN],
});

/** Replaces the visible columns. `hidden` adds hidden ones, or replaces those of the same name. */
export function project(
  input: Relation,
  visible: NamedExpr[],
  site = '',
  hidden: NamedExpr[] = [],
): Relation {
  const carried = [...new Map([...input.hidden.map(keep), ...hidden].map((one) => [one.name, one])).values()];
  return {
    kind: 'project',
    input,
    site,
    outputs: [...visible, ...carried],
    columns: visible.map(columnOf),
    hidden: carried.map(columnOf),
    order: input.order,
  };
}

/** The right side of a join: just these columns, its key, and its order under names of its own. */
export function joinSide(input: Relation, visible: NamedExpr[], key: NamedExpr, site: string): Relation {
  const order = input.order.map((one, index) => ({ name: `${key.name}_order${index}`, expr: column(one) }));
  const outputs = [...visible, key, ...order];
  const shape = {
    columns: visible.map(columnOf),
    hidden: [key, ...order].map(columnOf),
    order: order.map(columnOf),
  };
  return { ...shape, kind: 'project', input, site, outputs };
}

export const withHidden = (input: Relation, hidden: NamedExpr[], site = '') =>
  project(input, input.columns.map(keep), site, hidden);

export const filter = (input: Relation, condition: Expr, site = ''): Relation => ({
  ...shapeOf(input),
  kind: 'filter',
  input,
  condition,
  site,
});

export const currentOrder = ({ order }: Shape, descending = false): SortKey[] =>
  order.map((key) => ({ expr: column(key), descending }));

/** Of the rows with equal keys, nulls being equal, keeps the one that comes first `by` an order. */
export const dedup = (input: Relation, keys: Expr[], by = currentOrder(input)): Relation => ({
  ...shapeOf(input),
  kind: 'dedup',
  input,
  keys,
  by,
});

/** `ORDER BY` with a hole for each key, starting at hole `from`. */
export const orderTemplate = (keys: readonly SortKey[], from = 0) =>
  `ORDER BY ${keys
    .map(
      (key, index) =>
        `#${from + index} ${key.descending ? 'DESC' : 'ASC'} NULLS ${key.nullsFirst ? 'FIRST' : 'LAST'}`,
    )
    .join(', ')}`;

/** Gives the rows a new order. It is stable: rows with equal keys keep the order that they had. */
export function sort(input: Relation, keys: SortKey[]): Relation {
  const by = [...keys, ...currentOrder(input)];
  const place = {
    name: freshName(input, 'place'),
    expr: call(INT64, `row_number() OVER (${orderTemplate(by)})`, ...by.map(({ expr }) => expr)),
  };
  return { ...withHidden(input, [place]), order: [columnOf(place)] };
}

/** Goes through rows that `sort` has ordered, and keeps each that shares neither side with one kept before. */
export const pairOff = (input: Relation, sides: [Column, Column]): Relation => ({
  ...shapeOf(input),
  kind: 'pairs',
  input,
  sides,
});

export const limit = (input: Relation, count: number): Relation => ({
  ...shapeOf(input),
  kind: 'limit',
  input,
  count,
});

/** One row for each value of the keys, with the origin of the group's first row. */
export function aggregate(input: Relation, keys: Column[], totals: NamedExpr[]): Relation {
  const origin = { name: ORIGIN.name, expr: call(INT64, 'min(#0)', column(ORIGIN)) };
  return {
    kind: 'aggregate',
    input,
    keys,
    outputs: [...keys.map(keep), ...totals, origin],
    columns: [...keys, ...totals.map(columnOf)],
    hidden: [ORIGIN],
    order: [ORIGIN],
  };
}

/** Joins on equal hidden columns. The two sides must have no name in common, so the right one has no ORIGIN. */
export const join = (left: Relation, right: Relation, type: JoinType, on: [Column, Column]): Relation => ({
  kind: 'join',
  left,
  right,
  type,
  on,
  columns: [...left.columns, ...right.columns],
  hidden: [...left.hidden, ...right.hidden],
  order: [...left.order, ...right.order],
});

/** Stacks relations that have the same visible columns, one after the other. Of their hidden ones, ORIGIN stays. */
export function union(inputs: Relation[]): Relation {
  const depth = Math.max(...inputs.map(({ order }) => order.length));
  const order = Array.from({ length: depth + 1 }, (_, index) => ({
    name: `${HIDDEN_PREFIX}stacked${index}`,
    type: INT64,
  }));
  const layers = inputs.map((input, layer) => {
    const places = [literal(INT64, layer), ...input.order.map(column)];
    return withHidden(
      input,
      order.map(({ name }, index) => ({ name, expr: places[index] ?? literal(INT64, 0) })),
    );
  });
  return { kind: 'union', inputs: layers, columns: inputs[0]!.columns, hidden: [ORIGIN, ...order], order };
}
