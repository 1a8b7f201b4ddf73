import {
  type DataType,
  decimal,
  FLOAT64,
  INT64,
  isFloat,
  isInteger,
  isNumeric,
  isTemporal,
  sqlType,
} from '../data-type.ts';
import { call, type Expr, literal, when, tryCast } from '../expr.ts';
import { mapList, sharing } from './binding.ts';
import { readText, temporalLiteral } from './cast-from-text.ts';
import { writeText } from './cast-to-text.ts';
import { holds, type Mode, orFail, strict } from './guards.ts';
import { countsMonths, intervalLength, intervalOfLength, UNIT_SIZES, unitsOf } from './interval-types.ts';
import { entriesOf, entryOf, fieldOf, mapOf, structOf } from './nested.ts';
import { bitsOf, digitsOf, fitsInteger, wholeDigits } from './number-types.ts';
import { refuse } from './refusal.ts';
import { roundDouble } from './rounding.ts';
import { scalarCall } from './scalar-call.ts';
import { sparkTypeName } from './type-names.ts';

const nativeCast = (value: Expr, to: DataType) => call(to, `CAST(#0 AS ${sqlType(to)})`, value);

/** Casts as Spark does with ANSI mode on. A pair of types that Spark has no cast for is refused. */
export function sparkCast(value: Expr, to: DataType, mode: Mode = 'ansi'): Expr {
  if (sparkTypeName(value.type) === sparkTypeName(to)) return value;
  // A null that is computed may raise on the way, so it stays in the tree.
  if (value.type.kind === 'null') return value.kind === 'literal' ? literal(to, null) : nativeCast(value, to);
  return (
    castLiteral(value, to) ??
    sharing([value], (shared) => {
      const result = safeCast(shared, to) ?? castNested(shared, to, mode);
      if (result) return result;
      const attempt =
        attemptCast(shared, to) ??
        refuse(`${sparkTypeName(value.type)} cannot be cast to ${sparkTypeName(to)}.`);
      const checked = orFail(attempt, [shared], `cannot be cast to ${sparkTypeName(to)}`, mode);
      return isFloat(value.type) && to.kind === 'decimal'
        ? when(holds('isfinite(#0)', shared), checked)
        : checked;
    })
  );
}

/** Keeps a literal a literal, for the functions that need to know an argument's value. */
function castLiteral(value: Expr, to: DataType): Expr | undefined {
  if (value.kind !== 'literal' || value.value === null) return undefined;
  const isText = value.type.kind === 'string';
  if (isText && isTemporal(to)) return temporalLiteral(value.value, to);
  const whole = (isText || isInteger(value.type)) && /^-?\d+$/.test(value.value);
  if (whole && isInteger(to) && fitsInteger(BigInt(value.value), to)) return literal(to, value.value);
  const exactNumber = isInteger(value.type) || value.type.kind === 'decimal';
  return exactNumber && to.kind === 'float64' ? literal(to, value.value) : undefined;
}

function holdsEvery(from: DataType, to: DataType): boolean {
  if (isInteger(from) && isInteger(to)) return bitsOf(from) <= bitsOf(to);
  if (isFloat(from) || to.kind !== 'decimal') return false;
  return wholeDigits(digitsOf(from)) + Number(digitsOf(from).scale > to.scale) <= wholeDigits(to);
}

/** The casts that take every value. */
function safeCast(value: Expr, to: DataType): Expr | undefined {
  const from = value.type;
  if (to.kind === 'string') return writeText(value);
  if (isTemporal(from) && isTemporal(to)) return nativeCast(value, to);
  if (from.kind === 'bool' && (isInteger(to) || isFloat(to))) return nativeCast(value, to);
  if (from.kind === 'timestamp' && isFloat(to))
    return nativeCast(call(FLOAT64, 'epoch_us(#0) / 1e6', value), to);
  if (!isNumeric(from)) return undefined;
  if (to.kind === 'bool') return holds('#0 <> 0', value);
  if (from.kind === 'float64' && to.kind === 'float32') {
    return call(to, "coalesce(TRY_CAST(#0 AS FLOAT), CAST(#0 * 'inf'::DOUBLE AS FLOAT))", value);
  }
  if (from.kind === 'decimal' && isFloat(to)) {
    // DuckDB divides by a power of ten, which rounds once only while the digits fit the float.
    const exact = call(to, `CAST(CAST(#0 AS VARCHAR) AS ${sqlType(to)})`, value);
    if (to.kind === 'float32' || from.scale > 15) return exact;
    return when(
      holds(`abs(#0) >= 9e${15 - from.scale}`, nativeCast(value, to)),
      exact,
      nativeCast(value, to),
    );
  }
  return isFloat(to) || holdsEvery(from, to) ? nativeCast(value, to) : undefined;
}

function castNested(value: Expr, to: DataType, mode: Mode): Expr | undefined {
  const from = value.type;
  if (from.kind === 'array' && to.kind === 'array')
    return mapList(value, (element) => sparkCast(element, to.element, mode));
  if (from.kind === 'map' && to.kind === 'map') {
    const castEntry = (entry: Expr) =>
      entryOf(sparkCast(fieldOf(entry, 0), to.key), sparkCast(fieldOf(entry, 1), to.value, mode));
    return mapOf(mapList(entriesOf(value), castEntry));
  }
  if (from.kind !== 'struct' || to.kind !== 'struct' || from.fields.length !== to.fields.length)
    return undefined;
  return strict(
    [value],
    structOf(
      to.fields.map(({ name, type }, index) => ({
        name,
        expr: sparkCast(fieldOf(value, index), type, mode),
      })),
    ),
  );
}

/** The casts that some values do not fit; those give null. */
function attemptCast(value: Expr, to: DataType): Expr | undefined {
  const from = value.type;
  if (from.kind === 'string') return readText(value, to);
  if (from.kind === 'interval' || to.kind === 'interval') return castInterval(value, to);
  if (isNumeric(from) && to.kind === 'timestamp') {
    const micros = isFloat(from) ? 'trunc(#0 * 1e6)' : 'trunc(TRY_CAST(#0 AS DECIMAL(30,12)) * 1000000)';
    return call(to, `make_timestamp(TRY_CAST(${micros} AS BIGINT))`, value);
  }
  if (!isNumeric(to)) return undefined;
  if (from.kind === 'timestamp') {
    const seconds = call(decimal(26, 6), 'CAST(epoch_us(#0) AS DECIMAL(19,0)) * 0.000001', value);
    return tryCast(isInteger(to) ? call(seconds.type, 'floor(#0)', seconds) : seconds, to);
  }
  if (isFloat(from) && to.kind === 'decimal') {
    const double = sparkCast(value, FLOAT64);
    const exact = scalarCall(to, 'textToDecimal', double, to.scale);
    if (to.scale > 15) return exact;
    return when(
      holds(`abs(#0) >= 1e${14 - to.scale}`, double),
      exact,
      tryCast(roundDouble(double, to.scale, 'half-up'), to),
    );
  }
  if (isFloat(from) && to.kind === 'int64') {
    // The greatest bigint, as a double, is one too many.
    return call(
      to,
      `CASE WHEN #0 = ${2n ** 63n}e0 THEN ${2n ** 63n - 1n} ELSE TRY_CAST(trunc(#0) AS BIGINT) END`,
      value,
    );
  }
  if (!isNumeric(from) && from.kind !== 'bool') return undefined;
  return tryCast(isInteger(to) && !isInteger(from) ? call(from, 'trunc(#0)', value) : value, to);
}

/** As a number, an interval counts its smallest unit. */
function castInterval(value: Expr, to: DataType): Expr | undefined {
  const from = value.type;
  const size = (type: DataType) => UNIT_SIZES[unitsOf(type)[1]];
  if (isInteger(from)) return intervalOfLength(to, call(INT64, `CAST(#0 AS HUGEINT) * ${size(to)}`, value));
  if (isInteger(to)) return tryCast(call(INT64, `#0 // ${size(from)}`, intervalLength(value)), to);
  if (from.kind !== to.kind || countsMonths(unitsOf(from)[0]) !== countsMonths(unitsOf(to)[0]))
    return undefined;
  const step = unitsOf(to)[1] === 'second' ? 1 : size(to);
  return intervalOfLength(to, call(INT64, `#0 // ${step} * ${step}`, intervalLength(value)));
}
