import { decimal, FLOAT64, INT32, INT64, isFloat, isInteger, STRING } from '../../data-type.ts';
import { call, coalesce, type Expr, literal, when, tryCast } from '../../expr.ts';
import { arithmetic } from '../arithmetic.ts';
import { sparkCast } from '../cast.ts';
import { compare } from '../coerce.ts';
import { holds, orFail, strict } from '../guards.ts';
import { intervalLength } from '../interval-types.ts';
import { bitsOf, boundedDecimal, digitsOf, wholeDigits } from '../number-types.ts';
import { roundDouble } from '../rounding.ts';
import { scalarCall } from '../scalar-call.ts';
import type { Rounding } from '../scalar/decimals.ts';
import { castArgument, constant, fn, type FunctionTable, int, sql } from '../signature.ts';
import { negate } from './operators.ts';
import { MATH } from '../scalar/maths.ts';

const LIMIT_64 = 2n ** 63n;
const NAN = "'nan'::DOUBLE";

const unary = (template: string) => sql('double', FLOAT64, template);
const naturalLog = (value: Expr) => scalarCall(FLOAT64, 'math', 'ln', value);

function roundExact(value: Expr, places: number, rounding: Rounding): Expr {
  const digits = digitsOf(value.type);
  const scale = Math.max(0, Math.min(digits.scale, places));
  const whole = wholeDigits(digits) + 1;
  const type = isInteger(value.type)
    ? value.type
    : boundedDecimal(Math.max(whole + scale, 1 - places), scale);
  if (places >= digits.scale || (rounding === 'half-up' && places >= 0)) return sparkCast(value, type);
  return orFail(scalarCall(type, 'roundDecimal', value, places, rounding), [value], 'overflows when rounded');
}

const round = (rounding: 'half-up' | 'half-even') =>
  fn('number int?', (value, scale = int(0)) => {
    const places = Number(constant(scale, 'scale'));
    if (!isFloat(value.type)) return roundExact(value, places, rounding);
    return sparkCast(roundDouble(sparkCast(value, FLOAT64), places, rounding), value.type);
  });

const toWhole = (rounding: 'floor' | 'ceiling') =>
  fn('number int?', (value, scale?: Expr) => {
    const { type } = value;
    if (scale) {
      const floating = type.kind === 'float32' ? decimal(14, 7) : decimal(30, 15);
      const exact = isFloat(type) ? floating : decimal(digitsOf(type).precision, digitsOf(type).scale);
      return roundExact(sparkCast(value, exact), Number(constant(scale, 'scale')), rounding);
    }
    if (isInteger(type)) return sparkCast(value, INT64);
    const whole = call(type, `${rounding}(#0)`, value);
    if (type.kind === 'decimal')
      return type.scale === 0 ? value : tryCast(whole, boundedDecimal(wholeDigits(type) + 1, 0));
    const clamped = `CASE WHEN isnan(#0) THEN 0 WHEN #0 > 0 THEN ${LIMIT_64 - 1n} WHEN #0 < 0 THEN (${-LIMIT_64})::BIGINT END`;
    return coalesce(tryCast(whole, INT64), call(INT64, clamped, value));
  });

function positiveRemainder(a: Expr, b: Expr): Expr {
  const rest = arithmetic('%', a, b);
  const lifted = call(
    rest.type,
    '(#0 + #1) % #1',
    rest,
    isFloat(rest.type) || isInteger(rest.type) || b.type.kind === 'null' ? sparkCast(b, rest.type) : b,
  );
  return when(holds('#0 < 0', rest), tryCast(lifted, rest.type), rest);
}

function absolute(value: Expr): Expr {
  if (value.type.kind === 'interval')
    return when(holds('#0 < 0', intervalLength(value)), negate(value), value);
  const number = castArgument(value, 'number');
  return isInteger(number.type)
    ? when(compare('<', number, int(0)), negate(number), number)
    : call(number.type, 'abs(#0)', number);
}

const BUCKET = `CASE WHEN #3 <= 0 OR #1 = #2 OR isnan(#0) OR NOT isfinite(#1 - #2) THEN NULL
  WHEN if(#1 < #2, #0 < #1, #0 > #1) THEN 0 WHEN if(#1 < #2, #0 >= #2, #0 <= #2) THEN #3 + 1
  ELSE CAST(trunc(#3 * (#0 - #1) / (#2 - #1)) AS BIGINT) + 1 END`;

export const MATHS: FunctionTable = {
  abs: fn('any', absolute),
  round: round('half-up'),
  bround: round('half-even'),
  floor: toWhole('floor'),
  'ceil, ceiling': toWhole('ceiling'),
  rint: unary('CASE WHEN abs(#0 - trunc(#0)) = 0.5 THEN 2 * round(#0 / 2) ELSE round(#0) END'),
  'sign, signum': unary('CASE WHEN isnan(#0) OR #0 = 0 THEN #0 ELSE sign(#0) END'),
  pmod: fn('any any', positiveRemainder),
  'pow, power': sql(
    'double double',
    FLOAT64,
    `CASE WHEN abs(#0) = 1 AND NOT isfinite(#1) THEN ${NAN} ELSE pow(#0, #1) END`,
  ),
  sqrt: unary(`CASE WHEN #0 < 0 THEN ${NAN} ELSE sqrt(#0) END`),
  ...Object.fromEntries(
    Object.keys(MATH).map((name) => [
      name,
      fn('double', (value) => scalarCall(FLOAT64, 'math', name, value)),
    ]),
  ),
  log: fn('double double?', (first, value?: Expr) =>
    value ? call(FLOAT64, '#0 / #1', naturalLog(value), naturalLog(first)) : naturalLog(first),
  ),
  atan2: fn('double double', (y, x) => scalarCall(FLOAT64, 'atan2', y, x)),
  degrees: unary('#0 * 57.29577951308232e0'),
  radians: unary('#0 * 0.017453292519943295e0'),
  hypot: fn('double double', (a, b) => {
    const plain = call(FLOAT64, 'sqrt(#0 * #0 + #1 * #1)', a, b);
    return when(holds('#0 BETWEEN 1e-150 AND 1e150', plain), plain, scalarCall(FLOAT64, 'hypot', a, b));
  }),
  pi: fn('', () => literal(FLOAT64, Math.PI)),
  e: fn('', () => literal(FLOAT64, Math.E)),
  factorial: sql('int', INT64, 'CASE WHEN #0 BETWEEN 0 AND 20 THEN CAST(factorial(#0) AS BIGINT) END'),
  width_bucket: fn('double double double bigint', (...args) => strict(args, call(INT64, BUCKET, ...args))),
  bin: sql('bigint', STRING, 'bin(#0)'),
  conv: fn('string int int', (digits, from, to) => {
    const bases = holds(
      "#0 BETWEEN 2 AND 36 AND abs(#1) BETWEEN 2 AND 36 AND trim(#2) <> ''",
      from,
      to,
      digits,
    );
    return when(
      bases,
      orFail(scalarCall(STRING, 'changeBase', digits, from, to), [digits], 'overflows 64 bits'),
    );
  }),
  bit_count: sql('integer', INT32, 'CAST(bit_count(CAST(#0 AS BIGINT)) AS INTEGER)'),
  'bit_get, getbit': fn('integer int', (value, place) => {
    const bit = call(
      { kind: 'int8' },
      `CASE WHEN #1 BETWEEN 0 AND ${bitsOf(value.type) - 1} THEN CAST((#0 >> #1) & 1 AS TINYINT) END`,
      sparkCast(value, INT64),
      place,
    );
    return orFail(bit, [value, place], 'name no bit');
  }),
};
