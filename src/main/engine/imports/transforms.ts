import type { Transform } from '../../../shared/config/import.ts';
import { requireColumn } from '../compile/config-problem.ts';
import { BOOL, FLOAT64, isFloat, STRING } from '../compile/data-type.ts';
import { call, column, type Expr, isNull, text } from '../compile/expr.ts';
import { dedup, filter, limit, project, type Relation, sort, type SortKey } from '../compile/plan.ts';

const NUMBER = String.raw`\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*`;

/** A value as text. A number has no trailing zeros, so that it reads the same after its column has widened. */
export function plainText(value: Expr): Expr {
  if (value.type.kind === 'string') return value;
  const spelled = call(STRING, '#0::VARCHAR', value);
  if (!isFloat(value.type) && value.type.kind !== 'decimal') return spelled;
  return call(STRING, String.raw`regexp_replace(#0, '\.0+$|(\.\d*[1-9])0+$', '\1')`, spelled);
}

const folded = (value: Expr) => call(STRING, "lower(coalesce(#0, ''))", plainText(value));

/** CSV has only text, so text that is a number sorts as one, before other text. Empty values come last. */
function sortKeys(value: Expr, descending: boolean): SortKey[] {
  if (value.type.kind !== 'string') return [{ expr: value, descending }];
  const number = call(
    FLOAT64,
    'CASE WHEN regexp_full_match(#0, #1) THEN try_cast(trim(#0) AS DOUBLE) END',
    value,
    text(NUMBER),
  );
  return [
    { expr: isNull(value) },
    { expr: number, descending, nullsFirst: descending },
    // One collation for every machine, so that a rebuild elsewhere gives the same table.
    { expr: call(STRING, '#0 COLLATE en', value), descending },
  ];
}

export function applyTransform(input: Relation, { type, config }: Transform): Relation {
  const field = (name: string) => column(requireColumn(input.columns, name));
  switch (type) {
    case 'filter':
      return filter(
        input,
        call(BOOL, 'contains(#0, #1)', folded(field(config.field)), folded(text(String(config.value)))),
      );
    case 'map':
      return project(
        input,
        Object.entries(config.mappings).map(([from, name]) => ({ name, expr: field(from) })),
      );
    case 'sort':
      return sort(input, sortKeys(field(config.field), config.direction === 'desc'));
    case 'limit':
      return limit(input, config.count);
    case 'dedup':
      return dedup(input, [folded(field(config.field))]);
  }
}
