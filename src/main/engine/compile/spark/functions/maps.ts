import { arrayOf } from '../../data-type.ts';
import { call, type Expr, holes, raisingCall } from '../../expr.ts';
import { elementType } from '../binding.ts';
import { sparkCast } from '../cast.ts';
import { requireCommonType, unify } from '../coerce.ts';
import { holds, strict } from '../guards.ts';
import { entriesOf, mapOf, mapTypes, structOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { constant, fn, type FunctionTable, lazy } from '../signature.ts';
import { arrayFrom } from './arrays.ts';

function halves(name: string, args: Expr[]): [Expr[], Expr[]] {
  if (args.length % 2 !== 0) refuse(`${name}() takes its arguments in pairs.`);
  return [args.filter((_, index) => index % 2 === 0), args.filter((_, index) => index % 2 === 1)];
}

function fromArrays(keys: Expr, values: Expr): Expr {
  return raisingCall(
    { kind: 'map', key: elementType(keys), value: elementType(values) },
    'map(#0, #1)',
    keys,
    values,
  );
}

export const keysOf = (map: Expr) => call(arrayOf(mapTypes(map).key), 'map_keys(#0)', map);

export const MAPS: FunctionTable = {
  map: lazy('any*', (...args) => {
    const [keys, values] = halves('map', args);
    return fromArrays(arrayFrom(...keys), arrayFrom(...values));
  }),
  map_from_arrays: lazy('array array', fromArrays),
  map_from_entries: lazy('array', mapOf),
  map_keys: lazy('map', keysOf),
  map_values: lazy('map', (map) => call(arrayOf(mapTypes(map).value), 'map_values(#0)', map)),
  map_entries: lazy('map', entriesOf),
  map_concat: fn('map map*', (...maps) => {
    const entries = unify(maps).map(entriesOf);
    return strict(maps, mapOf(call(entries[0]!.type, `list_concat(${holes(entries)})`, ...entries)));
  }),
  map_contains_key: lazy('map any', (map, key) => {
    const type = requireCommonType([mapTypes(map).key, key.type]);
    return holds('list_contains(#0, #1)', sparkCast(keysOf(map), arrayOf(type)), sparkCast(key, type));
  }),
  named_struct: lazy('any any any*', (...args) => {
    const [names, values] = halves('named_struct', args);
    return structOf(
      names.map((name, index) => ({ name: constant(name, 'field’s name'), expr: values[index]! })),
    );
  }),
  struct: lazy('any any*', (...values) =>
    structOf(
      values.map((expr, index) => ({ name: expr.kind === 'column' ? expr.name : `col${index + 1}`, expr })),
    ),
  ),
};
