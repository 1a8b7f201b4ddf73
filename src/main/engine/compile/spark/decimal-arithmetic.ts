import { type DataType, decimal, INT64, sqlType } from '../data-type.ts';
import { call, type Expr, raisingCall, tryCast } from '../expr.ts';
import { type Digits, digitsOf, MAX_PRECISION, wholeDigits } from './number-types.ts';
import { scalarCall } from './scalar-call.ts';

export type Operator = '+' | '-' | '*' | '/' | '%' | 'div';

const LEAST_KEPT_SCALE = 6;
const WORD_DIGITS = 18;

function exactDigits(operator: Operator, a: Digits, b: Digits): Digits {
  if (operator === '*') return { precision: a.precision + b.precision + 1, scale: a.scale + b.scale };
  if (operator === '/') {
    const scale = Math.max(LEAST_KEPT_SCALE, a.scale + b.precision + 1);
    return { precision: wholeDigits(a) + b.scale + scale, scale };
  }
  const scale = Math.max(a.scale, b.scale);
  const wholes = [wholeDigits(a), wholeDigits(b)];
  return { precision: scale + (operator === '%' ? Math.min(...wholes) : Math.max(...wholes) + 1), scale };
}

/** Past 38 digits Spark gives up decimal places, down to six, to keep the digits before the point. */
function resultType(exact: Digits): DataType {
  if (exact.precision <= MAX_PRECISION) return decimal(exact.precision, exact.scale);
  return decimal(
    MAX_PRECISION,
    Math.max(MAX_PRECISION - wholeDigits(exact), Math.min(exact.scale, LEAST_KEPT_SCALE)),
  );
}

/** A quotient of integers or decimals, rounded half up to `type`; null if it does not fit. Spells each side once. */
export function decimalQuotient(a: Expr, b: Expr, type: DataType): Expr {
  const [left, right, { scale }] = [digitsOf(a.type), digitsOf(b.type), digitsOf(type)];
  // Whole numbers are divided to one place more than is wanted, and the last cast rounds that away.
  const shift = scale + 1 + right.scale;
  const digits = Math.max(left.precision + shift, right.precision + right.scale);
  if (digits >= MAX_PRECISION) return scalarCall(type, 'decimalArithmetic', '/', a, b, scale);
  const [width, integer] = digits <= WORD_DIGITS ? [WORD_DIGITS, 'BIGINT'] : [MAX_PRECISION, 'HUGEINT'];
  const whole = (hole: string, from: number, places: number) =>
    `CAST(CAST(${hole} AS DECIMAL(${width},${from})) * CAST(1${'0'.repeat(places)} AS DECIMAL(${width},0)) AS ${integer})`;
  const quotient = `${whole('#0', left.scale, shift)} // ${whole('#1', right.scale, right.scale)}`;
  return tryCast(
    call(type, `CAST(${quotient} AS DECIMAL(${width},0)) * 0.${'0'.repeat(scale)}1`, a, b),
    type,
  );
}

/** The result, which is null where it does not fit, and whether it always does. The divisor must not be zero. */
export function decimalResult(operator: Operator, a: Expr, b: Expr): { attempt: Expr; fits: boolean } {
  const [left, right] = [digitsOf(a.type), digitsOf(b.type)];
  if (operator === 'div')
    return { attempt: scalarCall(INT64, 'decimalArithmetic', operator, a, b, 0), fits: false };
  const exact = exactDigits(operator, left, right);
  const type = resultType(exact);
  const fits = exact.precision <= MAX_PRECISION;
  if (operator === '/') return { attempt: decimalQuotient(a, b, type), fits };
  const width = operator === '%' ? exactDigits('+', left, right).precision : exact.precision;
  const native = (precision: number, build = call) => {
    const side = (hole: string, { scale }: Digits) =>
      `CAST(${hole} AS DECIMAL(${precision},${operator === '*' ? scale : exact.scale}))`;
    return build(
      type,
      `CAST(${side('#0', left)} ${operator} ${side('#1', right)} AS ${sqlType(type)})`,
      a,
      b,
    );
  };
  if (width <= MAX_PRECISION)
    return { attempt: native(width <= WORD_DIGITS ? WORD_DIGITS : MAX_PRECISION), fits };
  const slow = scalarCall(type, 'decimalArithmetic', operator, a, b, digitsOf(type).scale);
  // Wide types mostly hold small values, whose exact result has room.
  const room = Math.floor((MAX_PRECISION - 2 - exact.scale) / 2);
  if (room < 1) return { attempt: slow, fits };
  const small = `abs(CAST(#0 AS DOUBLE)) < 1e${room} AND abs(CAST(#1 AS DOUBLE)) < 1e${room}`;
  return {
    attempt: call(
      type,
      `CASE WHEN ${small} THEN #2 ELSE #3 END`,
      a,
      b,
      native(MAX_PRECISION, raisingCall),
      slow,
    ),
    fits,
  };
}
