import type { Expr } from '../expr.ts';
import { mapList, sharing } from './binding.ts';
import { holds, strict } from './guards.ts';
import { fieldOf, structOf } from './nested.ts';
import { refuse } from './refusal.ts';

/** A value that DuckDB sorts as Spark sorts this one: inside an array or a struct, null is the least. */
export function sortKey(value: Expr): Expr {
  const { type } = value;
  const ranked = (part: Expr) =>
    structOf([
      { name: 'present', expr: holds('#0 IS NOT NULL', part) },
      { name: 'key', expr: sortKey(part) },
    ]);
  if (type.kind === 'map') refuse('Maps cannot be compared or sorted.');
  if (type.kind === 'array') return mapList(value, ranked);
  if (type.kind !== 'struct') return value;
  return sharing([value], (struct) =>
    strict(
      [struct],
      structOf(type.fields.map(({ name }, index) => ({ name, expr: ranked(fieldOf(struct, index)) }))),
    ),
  );
}
