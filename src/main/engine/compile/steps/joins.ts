import type { StepOf } from '../../../../shared/config/step.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { configError, within } from '../config-problem.ts';
import { BOOL, findColumn, sameName, STRING } from '../data-type.ts';
import { call, coalesce, column, type Expr, type NamedExpr } from '../expr.ts';
import {
  aggregate,
  columnOf,
  currentOrder,
  dedup,
  freshName,
  join,
  joinSide,
  type JoinType,
  keep,
  orderTemplate,
  type Relation,
  withHidden,
} from '../plan.ts';
import { sparkAggregate } from '../spark/aggregates.ts';
import { sparkCast } from '../spark/cast.ts';
import { unify } from '../spark/coerce.ts';
import { parseSparkType } from '../spark/type-names.ts';
import { columnAt, columnsAt, sparkAt, sparkOrder, type Stepping, without } from './step-scope.ts';

interface Joining {
  target: Relation;
  /** The input's key and the target's. */
  keys: [Expr, Expr];
  picked: NamedExpr[];
  type?: JoinType | null;
}

/** Joins with no counting. `key` and `matched` read the result. */
export function joinOn(input: Relation, { target, keys, picked, type }: Joining, site: string) {
  const [left, right] = unify(keys).map((expr, side) => ({
    name: freshName(input, side === 0 ? 'key' : 'match'),
    expr,
  })) as [NamedExpr, NamedExpr];
  const joined = join(
    withHidden(input, [left], site),
    joinSide(target, picked, right, site),
    type ?? 'left',
    [columnOf(left), columnOf(right)],
  );
  return {
    joined,
    key: column(columnOf(left)),
    matched: call(BOOL, '#0 IS NOT NULL', column(columnOf(right))),
  };
}

export const missedKey = (key: Expr, found: Expr) =>
  call(STRING, 'CASE WHEN NOT #0 THEN #1::VARCHAR END', found, key);

/** An inner join is a left join and a filter, so that its misses can be counted. */
export function joinStep({ input, site, watchJoin }: Stepping, joining: Joining): Relation {
  const inner = joining.type === 'inner';
  const { joined, key, matched } = joinOn(input, { ...joining, type: inner ? 'left' : joining.type }, site);
  return watchJoin(joined, missedKey(key, matched), inner ? matched : undefined);
}

function targetOf(
  step: { target_dataset: string; deduplicate_on?: string[] | null },
  scope: Stepping,
): Relation {
  const target = within('/target_dataset', () => scope.dataset(step.target_dataset));
  const keys = columnsAt(target, step.deduplicate_on ?? [], '/deduplicate_on');
  return keys.length > 0 ? dedup(target, keys.map(column)) : target;
}

const picksOf = (target: Relation, picks: StepOf<'join'>['select_columns']): NamedExpr[] =>
  (picks ?? []).map(({ source, alias }, index) => ({
    name: alias ?? source,
    expr: column(columnAt(target, source, `/select_columns/${index}/source`)),
  }));

export function plainJoin(step: StepOf<'join'>, scope: Stepping): Relation {
  const { input } = scope;
  const target = targetOf(step, scope);
  const ours = columnAt(input, step.source_column, '/source_column');
  const theirs = columnAt(target, step.target_column, '/target_column');
  const picked = step.select_columns
    ? picksOf(target, step.select_columns)
    : target.columns.filter((one) => one !== theirs && !findColumn(input.columns, one.name)).map(keep);
  const joined = joinStep(scope, {
    target,
    keys: [column(ours), column(theirs)],
    picked,
    type: step.join_type,
  });
  return without(joined, step.columns_to_drop ?? []);
}

export function sequentialJoin(step: StepOf<'sequential_join'>, scope: Stepping): Relation {
  const { input } = scope;
  const target = targetOf(step, scope);
  const ours = [columnAt(input, step.join_column, '/join_column')];
  if (step.fallback_join_column)
    ours.push(columnAt(input, step.fallback_join_column, '/fallback_join_column'));
  const theirs = columnAt(
    target,
    step.target_join_column ?? step.join_column,
    step.target_join_column ? '/target_join_column' : '/join_column',
  );
  const computed = Object.entries(step.select_expressions ?? {}).map(([name, sql]) => ({
    name,
    expr: sparkAt(target, sql, jsonPointer('select_expressions', name), scope),
  }));
  const key = coalesce(...(unify(ours.map(column)) as [Expr]));
  const picked = [...picksOf(target, step.select_columns), ...computed];
  return joinStep(scope, { target, keys: [key, column(theirs)], picked, type: step.join_type });
}

export function aggregationJoin(step: StepOf<'aggregation_join'>, scope: Stepping): Relation {
  const target = targetOf(step, scope);
  const groups = columnsAt(target, step.group_by_columns, '/group_by_columns');
  const theirs = within('/join_column', () => {
    const found = groups.find(({ name }) => sameName(name, step.join_column));
    if (!found) throw configError('reference', `"${step.join_column}" must be one of the group_by_columns.`);
    return found;
  });
  const order = [
    ...sparkOrder(columnsAt(target, step.order_by ?? [], '/order_by'), Boolean(step.order_desc)),
    ...currentOrder(target),
  ];

  const inputs: NamedExpr[] = [];
  const totals = step.aggregate_columns.map(({ source_column, function: name, cast_type }, index) =>
    within(`/aggregate_columns/${index}`, (): NamedExpr => {
      const source = column(columnAt(target, source_column, '/source_column'));
      const expr = cast_type
        ? within('/cast_type', () => sparkCast(source, parseSparkType(cast_type)))
        : source;
      inputs.push({ name: freshName(target, `total${index}_`), expr });
      const value = column(columnOf(inputs[index]!));
      const total =
        name === 'first'
          ? call(value.type, `first(#0 ${orderTemplate(order, 1)})`, value, ...order.map((key) => key.expr))
          : sparkAggregate(name, value);
      return { name: freshName(target, `result${index}_`), expr: total };
    }),
  );
  return joinStep(scope, {
    target: aggregate(withHidden(target, inputs, scope.site), groups, totals),
    keys: [column(columnAt(scope.input, step.join_column, '/join_column')), column(theirs)],
    picked: totals.map((total, index) => ({
      name: step.aggregate_columns[index]!.alias,
      expr: column(columnOf(total)),
    })),
    type: step.join_type,
  });
}
