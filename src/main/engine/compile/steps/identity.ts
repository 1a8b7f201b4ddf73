import { v5 } from 'uuid';
import type { StepOf } from '../../../../shared/config/step.ts';
import { within } from '../config-problem.ts';
import { BOOL, type Column, sameName, STRING } from '../data-type.ts';
import { call, column, type Expr, holes, text } from '../expr.ts';
import { filter, keep, project, type Relation } from '../plan.ts';
import { sparkCast } from '../spark/cast.ts';
import { joinStep } from './joins.ts';
import { codeText, columnAt, columnsAt, type Stepping, withColumns, without } from './step-scope.ts';
import { volatileColumns } from './volatile.ts';

/* Stored ids depend on this namespace and on the encoding below, so neither may ever change. */
const DEFAULT_NAMESPACE = '7461726e-6c61-5b65-8000-000000000001';
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

/** `3:abc,`: the length in bytes, so that no text can be taken for a separator. Null gives null. */
const framed = (value: Expr, before = '') =>
  call(
    STRING,
    "CASE WHEN #0 IS NOT NULL THEN concat(#1, strlen(#0), ':', #0, ',') END",
    sparkCast(value, STRING),
    text(before),
  );
const joined = (parts: Expr[]) => call(STRING, `concat(${holes(parts)})`, ...parts);

/** Keys by position; a null is `-,`. */
const encodedKeys = (keys: readonly Column[]) =>
  joined(keys.map((key) => call(STRING, "coalesce(#0, '-,')", framed(column(key)))));

/** The non-null columns by name, each after its name, so that neither their order nor a null column matters. */
export const encodedRow = (
  columns: readonly Column[],
  spell: (value: Expr, name: string) => Expr = (value) => value,
) =>
  joined([
    text(''),
    ...columns
      .map((one) => ({ name: one.name.toLowerCase(), value: spell(column(one), one.name) }))
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map(({ name, value }) => framed(value, `${Buffer.byteLength(name)}:${name},`)),
  ]);

export function uuidOf(name: Expr, namespace?: string | null): Expr {
  const space = !namespace
    ? DEFAULT_NAMESPACE
    : UUID.test(namespace)
      ? namespace
      : v5(namespace, DEFAULT_NAMESPACE);
  const hex = call(STRING, 'sha1(unhex(#0) || encode(#1))', text(space.replaceAll('-', '')), name);
  const variant = "'89ab89ab89ab89ab'[strpos('0123456789abcdef', #0[17])]";
  return call(
    STRING,
    `concat(#0[1:8], '-', #0[9:12], '-5', #0[14:16], '-', ${variant}, #0[18:20], '-', #0[21:32])`,
    hex,
  );
}

export function generateId(step: StepOf<'generate_id'>, { input, site }: Stepping): Relation {
  const name = step.output_column ?? 'id';
  const volatile = volatileColumns(input);
  const key = step.key_columns?.length
    ? encodedKeys(columnsAt(input, step.key_columns, '/key_columns'))
    : encodedRow(input.columns.filter((one) => !sameName(one.name, name) && !volatile.has(one.name)));
  return withColumns(input, [{ name, expr: uuidOf(key, step.namespace) }], site);
}

/** The names under which an id mapping keeps its two main columns, apart from any that an extra one may have. */
export const CODE: Column = { name: 'mapping code', type: STRING };
const MAPPED_ID = 'mapping id';

export function publishIds(
  step: StepOf<'id_mapping_output'>,
  { input, site, published }: Stepping,
): Relation {
  const outputs = [
    { name: CODE.name, expr: codeText(column(columnAt(input, step.code_column, '/code_column'))) },
    { name: MAPPED_ID, expr: column(columnAt(input, step.id_column, '/id_column')) },
    ...[...new Set(columnsAt(input, step.extra_columns ?? [], '/extra_columns'))].map(keep),
  ];
  const mapping = filter(project(input, outputs, site), call(BOOL, '#0 IS NOT NULL', column(CODE)));
  published.push({ type: step.mapping_type, from: input, mapping });
  return input;
}

export function resolveIds(step: StepOf<'id_mapping_join'>, scope: Stepping): Relation {
  const own = scope.published.filter(({ type }) => type === step.mapping_type).map(({ mapping }) => mapping);
  const target = within('/mapping_type', () => scope.idMapping(step.mapping_type, own));
  const code = codeText(column(columnAt(scope.input, step.source_column, '/source_column')));
  const wanted = [
    { name: step.output_column, expr: column(columnAt(target, MAPPED_ID, '')) },
    ...columnsAt(target, step.extra_output_columns ?? [], '/extra_output_columns').map(keep),
  ];
  // Under other names at first, since they replace any columns that have theirs.
  const picked = wanted.map(({ expr }, index) => ({ name: `${MAPPED_ID} ${index}`, expr }));
  const resolved = joinStep(scope, { target, keys: [code, column(CODE)], picked });
  const named = wanted.map(({ name, expr }, index) => ({
    name,
    expr: column({ name: picked[index]!.name, type: expr.type }),
  }));
  return without(
    withColumns(resolved, named, scope.site),
    picked.map(({ name }) => name),
  );
}
