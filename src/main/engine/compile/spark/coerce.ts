import {
  arrayOf,
  type DataType,
  decimal,
  FLOAT64,
  INT64,
  isFloat,
  isInteger,
  isNumeric,
  isTemporal,
  NULL,
  sameName,
  TIMESTAMP,
} from '../data-type.ts';
import { type Expr, literal } from '../expr.ts';
import { sparkCast } from './cast.ts';
import { holds } from './guards.ts';
import { fieldsOf } from './nested.ts';
import { countsMonths, INTERVAL_UNITS, intervalType } from './interval-types.ts';
import { bitsOf, digitsOf, MAX_PRECISION, wholeDigits } from './number-types.ts';
import { refuse } from './refusal.ts';
import { sparkTypeName } from './type-names.ts';
import { sortKey } from './sort-key.ts';

function widerNumber(a: DataType, b: DataType): DataType {
  if (isFloat(a) || isFloat(b)) return FLOAT64;
  if (isInteger(a) && isInteger(b)) return bitsOf(a) > bitsOf(b) ? a : b;
  const whole = Math.max(wholeDigits(digitsOf(a)), wholeDigits(digitsOf(b)));
  const scale = Math.min(Math.max(digitsOf(a).scale, digitsOf(b).scale), MAX_PRECISION - whole);
  return decimal(whole + scale, scale);
}

/** What text is read as beside a value of another type. */
function besideText(type: DataType): DataType | undefined {
  if (isNumeric(type)) return isInteger(type) ? INT64 : FLOAT64;
  return isTemporal(type) || type.kind === 'bool' || type.kind === 'binary' ? type : undefined;
}

function widerNested(a: DataType, b: DataType): DataType | undefined {
  if (a.kind === 'array' && b.kind === 'array') {
    const element = wider(a.element, b.element);
    return element && arrayOf(element);
  }
  if (a.kind === 'map' && b.kind === 'map') {
    const [key, value] = [wider(a.key, b.key), wider(a.value, b.value)];
    return key && value && { kind: 'map', key, value };
  }
  if (a.kind !== 'struct' || b.kind !== 'struct' || a.fields.length !== b.fields.length) return undefined;
  const fields = a.fields.flatMap(({ name, type }, index) => {
    const common = sameName(name, b.fields[index]!.name) && wider(type, b.fields[index]!.type);
    return common ? [{ name, type: common }] : [];
  });
  return fields.length === a.fields.length ? { kind: 'struct', fields } : undefined;
}

function wider(a: DataType, b: DataType): DataType | undefined {
  if (b.kind === 'null' || sparkTypeName(a) === sparkTypeName(b)) return a;
  if (a.kind === 'null') return b;
  if (a.kind === 'string' || b.kind === 'string') return besideText(a.kind === 'string' ? b : a);
  if (isNumeric(a) && isNumeric(b)) return widerNumber(a, b);
  if (isTemporal(a) && isTemporal(b)) return a.kind === 'date' ? b : b.kind === 'date' ? a : TIMESTAMP;
  if (a.kind === 'interval' && b.kind === 'interval' && a.units && b.units) {
    const both = [...a.units, ...b.units];
    const units = INTERVAL_UNITS.filter((unit) => both.includes(unit));
    return countsMonths(a.units[0]) === countsMonths(b.units[0])
      ? intervalType(units[0]!, units.at(-1)!)
      : undefined;
  }
  return widerNested(a, b);
}

/** The type that values of all these types meet in, as in `coalesce`, a union or an unpivot. */
export function commonType(types: readonly DataType[]): DataType | undefined {
  return types.reduce<DataType | undefined>((common, type) => common && wider(common, type), NULL);
}

export function requireCommonType(types: readonly DataType[]): DataType {
  const names = () => [...new Set(types.map(sparkTypeName))].join(' and ');
  return (
    commonType(types) ??
    refuse(`The types ${names()} do not go together.`, 'Cast one to the type of the other.')
  );
}

/** The values, each cast to their common type. */
export function unify(values: readonly Expr[]): Expr[] {
  const type = requireCommonType(values.map((value) => value.type));
  return values.map((value) => sparkCast(value, type));
}

/** Beside a decimal, a whole literal counts only the digits that it has. */
export function tightened(value: Expr, other: Expr): Expr {
  if (other.type.kind !== 'decimal' || value.kind !== 'literal' || value.value === null) return value;
  if (!isInteger(value.type) || value.type.kind === 'int8') return value;
  return literal(decimal(value.value.replace('-', '').length, 0), value.value);
}

/** Structs compare by position, whatever their fields are named. */
export function namedLike(model: Expr, value: Expr): Expr {
  const [names, own] = [fieldsOf(model.type), fieldsOf(value.type)];
  if (own.length === 0 || own.length !== names.length) return value;
  return sparkCast(value, {
    kind: 'struct',
    fields: own.map(({ type }, index) => ({ name: names[index]!.name, type })),
  });
}

/** `operator` is DuckDB's. */
export function compare(operator: string, a: Expr, b: Expr): Expr {
  return holds(`#0 ${operator} #1`, ...unify([tightened(a, b), tightened(namedLike(a, b), a)]).map(sortKey));
}

/** A plain `=` between the two sides in their common type, which DuckDB can make a hash join of. */
export const sparkEquals = (a: Expr, b: Expr) => compare('=', a, b);
