import type { StepOf } from '../../../../shared/config/step.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { configError, unknownName, within } from '../config-problem.ts';
import { BOOL, FLOAT64, INT32, INT64, NULL, STRING } from '../data-type.ts';
import { call, column, type Expr, holes, literal, text } from '../expr.ts';
import {
  columnOf,
  currentOrder,
  dedup,
  filter,
  freshName,
  keep,
  pairOff,
  project,
  type Relation,
  sort,
} from '../plan.ts';
import { sparkCast } from '../spark/cast.ts';
import { unify } from '../spark/coerce.ts';
import { parseSparkType, sparkTypeName } from '../spark/type-names.ts';
import { columnAt, columnsAt, sparkAt, sparkOrder, type Stepping, withColumns } from './step-scope.ts';

export function coerceTypes({ columns }: StepOf<'coerce_types'>, { input, site }: Stepping): Relation {
  const casts = Object.entries(columns).map(([name, type]) => {
    const path = jsonPointer('columns', name);
    const found = columnAt(input, name, path);
    return { name: found.name, expr: within(path, () => sparkCast(column(found), parseSparkType(type))) };
  });
  return withColumns(input, casts, site);
}

export function filterRows({ condition }: StepOf<'filter'>, scope: Stepping): Relation {
  const test = sparkAt(scope.input, condition, '/condition', scope);
  return within('/condition', () => {
    if (!['bool', 'null'].includes(test.type.kind)) {
      throw configError(
        'type',
        `A condition must be true or false, but this one gives ${sparkTypeName(test.type)}.`,
      );
    }
    return filter(scope.input, sparkCast(test, BOOL), scope.site);
  });
}

export function deduplicate(step: StepOf<'deduplicate'>, { input }: Stepping): Relation {
  const keys = step.columns?.length ? columnsAt(input, step.columns, '/columns') : input.columns;
  const last = step.strategy === 'keep_last';
  const by = sparkOrder(
    columnsAt(input, step.order_by ?? [], '/order_by'),
    Boolean(step.order_desc) !== last,
  );
  return dedup(input, keys.map(column), [...by, ...currentOrder(input, last)]);
}

export function pairRows(step: StepOf<'pair_off'>, { input }: Stepping): Relation {
  const by = sparkOrder(columnsAt(input, step.order_by ?? [], '/order_by'), Boolean(step.order_desc));
  const left = columnAt(input, step.left_column, '/left_column');
  const right = columnAt(input, step.right_column, '/right_column');
  return pairOff(sort(input, by), [left, right]);
}

export const addColumn = (step: StepOf<'add_column'>, scope: Stepping) =>
  withColumns(
    scope.input,
    [{ name: step.column, expr: sparkAt(scope.input, step.expression, '/expression', scope) }],
    scope.site,
  );

export function renameColumns({ columns }: StepOf<'rename_columns'>, { input }: Stepping): Relation {
  const names = new Map(
    Object.entries(columns).map(([from, to]) => [columnAt(input, from, jsonPointer('columns', from)), to]),
  );
  return project(
    input,
    input.columns.map((old) => ({ name: names.get(old) ?? old.name, expr: column(old) })),
  );
}

export const selectColumns = ({ columns }: StepOf<'select_columns'>, { input }: Stepping) =>
  project(
    input,
    columnsAt(input, columns, '/columns').map((found, index) => ({
      name: columns[index]!,
      expr: column(found),
    })),
  );

function constant(value: string | number | boolean): Expr {
  if (typeof value !== 'number') return typeof value === 'string' ? text(value) : literal(BOOL, value);
  return literal(Number.isSafeInteger(value) ? INT64 : FLOAT64, value);
}

export function injectValue(
  step: StepOf<'inject_value'>,
  { input, context, checking, site }: Stepping,
): Relation {
  const key = step.value_key;
  if (!Object.hasOwn(context, key) && !checking) {
    const { hint } = unknownName('key', key, Object.keys(context)).problem;
    throw configError(
      'context',
      `The context has no key "${key}".`,
      `${hint} Add it to \`context\`, or pass --context ${key}=VALUE.`,
    );
  }
  const value = Object.hasOwn(context, key) ? constant(context[key]!) : literal(NULL, null);
  const expr = key === 'run_id' ? { ...call(STRING, '#0', value), volatile: true } : value;
  return withColumns(input, [{ name: step.column, expr }], site);
}

export function unpivot(step: StepOf<'unpivot'>, { input, site }: Stepping): Relation {
  const melted = columnsAt(input, step.value_columns, '/value_columns');
  const values = within('/value_columns', () => {
    if (new Set(melted.map(({ type }) => type.kind === 'string')).size > 1) {
      throw configError(
        'type',
        'Text cannot be unpivoted together with other types.',
        'Cast the columns to one type first.',
      );
    }
    return unify(melted.map(column));
  });
  // Several `unnest` calls in one SELECT advance together.
  const each = (items: Expr[]) => call(items[0]!.type, `unnest([${holes(items)}])`, ...items);
  const place = {
    name: freshName(input, 'melted'),
    expr: each(melted.map((_, index) => literal(INT32, index))),
  };
  const outputs = [
    ...columnsAt(input, step.id_columns, '/id_columns').map(keep),
    { name: step.variable_column ?? 'variable', expr: each(melted.map(({ name }) => text(name))) },
    { name: step.value_column ?? 'value', expr: each(values) },
  ];
  return { ...project(input, outputs, site, [place]), order: [...input.order, columnOf(place)] };
}
