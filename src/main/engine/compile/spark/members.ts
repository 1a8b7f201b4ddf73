import { suggest } from '../../../../shared/nearest.ts';
import { sameName } from '../data-type.ts';
import { call, type Expr, text } from '../expr.ts';
import { mapList } from './binding.ts';
import { sparkCast } from './cast.ts';
import { requireCommonType } from './coerce.ts';
import { fieldOf, mapTypes } from './nested.ts';
import { refuse } from './refusal.ts';
import { sparkTypeName } from './type-names.ts';

/** A map's value for a key, or null. */
export function valueAt(map: Expr, key: Expr): Expr {
  const types = mapTypes(map);
  const common = requireCommonType([types.key, key.type]);
  return call(
    types.value,
    'map_extract_value(#0, #1)',
    sparkCast(map, { kind: 'map', key: common, value: types.value }),
    sparkCast(key, common),
  );
}

/** `value.name`: a struct's field, a map's value, or that field of each struct in an array. */
export function member(value: Expr, name: string): Expr {
  const { type } = value;
  if (type.kind === 'map') return valueAt(value, text(name));
  if (type.kind === 'array') return mapList(value, (element) => member(element, name));
  if (type.kind !== 'struct') refuse(`A value of type ${sparkTypeName(type)} has no field "${name}".`);
  const index = type.fields.findIndex((field) => sameName(field.name, name));
  if (index < 0)
    refuse(
      `There is no field "${name}".`,
      suggest(
        name,
        type.fields.map((field) => field.name),
      ),
    );
  return fieldOf(value, index);
}
