import type { ARITHMETIC_KINDS, COMPARISON_KINDS } from '../../../../shared/config/node.ts';
import { configError } from '../config-problem.ts';
import {
  BOOL,
  type DataType,
  decimal,
  FLOAT64,
  INT64,
  isFloat,
  isNumeric,
  isTemporal,
  NULL,
  sqlType,
  STRING,
  TIMESTAMP,
  typeName,
} from '../data-type.ts';
import { call, type Expr, fail, holes, literal, widen } from '../expr.ts';

const WIDEST = 38;
/** The digits after the point that a quotient of decimals keeps, at the least. */
const QUOTIENT_SCALE = 12;

const ARITHMETIC = { add: '+', sub: '-', mul: '*', div: '/' };
const COMPARISONS = { eq: '=', ne: '<>', gt: '>', lt: '<', ge: '>=', le: '<=' };

export const typeError = (message: string) =>
  configError('type', message, 'Convert the value with `cast` or `parse_date`.');

const scaleOf = (type: DataType) => (type.kind === 'decimal' ? type.scale : 0);

/** A fraction typed in the config is a float, except beside a decimal, where it keeps the digits as typed. */
export function exactly(value: Expr): Expr {
  const digits =
    value.kind === 'literal' && isFloat(value.type) && /^-?\d{1,19}\.(\d{1,18})$/.exec(value.value ?? '');
  return digits ? literal(decimal(WIDEST, digits[1]!.length), digits[0]) : value;
}

const besideDecimals = (values: Expr[]) =>
  values.some(({ type }) => type.kind === 'decimal') ? values.map(exactly) : values;

function commonType(types: DataType[]): DataType | undefined {
  const known = types.filter(({ kind }) => kind !== 'null');
  const [first = NULL] = known;
  if (known.length > 0 && known.every(isNumeric)) {
    if (known.some(isFloat)) return FLOAT64;
    return known.some(({ kind }) => kind === 'decimal')
      ? decimal(WIDEST, Math.max(...known.map(scaleOf)))
      : INT64;
  }
  if (known.every((type) => sqlType(type) === sqlType(first))) return first;
  return known.every(isTemporal) ? TIMESTAMP : undefined;
}

/** The values in one type, for a node that compares them or chooses among them. */
export function unify(kind: string, given: Expr[]): Expr[] {
  const values = besideDecimals(given);
  const type = commonType(values.map((value) => value.type));
  if (!type) {
    const names = new Set(
      values.filter((value) => value.type.kind !== 'null').map((value) => typeName(value.type)),
    );
    throw typeError(`\`${kind}\` cannot mix ${[...names].join(' and ')}.`);
  }
  return values.map((value) => (value.type.kind === 'null' ? literal(type, null) : widen(value, type)));
}

export function compare(kind: (typeof COMPARISON_KINDS)[number], left: Expr, right: Expr): Expr {
  const sides = [left, right].map((side, index) => {
    // There is no date node, so an ISO date in a `str` stands for one.
    const other = index === 0 ? right : left;
    const isDate = side.kind === 'literal' && side.type.kind === 'string' && isIsoTime(side.value ?? '');
    return isDate && isTemporal(other.type) ? literal(TIMESTAMP, side.value) : side;
  });
  return call(BOOL, `#0 ${COMPARISONS[kind]} #1`, ...unify(kind, sides));
}

export function isIsoTime(value: string): boolean {
  const time = Date.parse(`${value.replace(' ', 'T')}${value.length > 10 ? 'Z' : ''}`);
  return (
    /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?)?$/.test(value) &&
    !Number.isNaN(time) &&
    new Date(time).toISOString().startsWith(value.slice(0, 10))
  );
}

/** `result` is null or infinite only on overflow, unless an operand is null. */
export function checked(result: Expr, operands: Expr[], shown: Expr): Expr {
  const fine = isFloat(result.type) ? 'isfinite(#0)' : '#0 IS NOT NULL';
  const overflow = fail(result.type, `overflows ${typeName(result.type)}`, shown);
  const present = `${holes(operands, ' IS NOT NULL AND ', 2)} IS NOT NULL`;
  return call(
    result.type,
    `CASE WHEN ${fine} THEN #0 WHEN ${present} THEN #1 END`,
    result,
    overflow,
    ...operands,
  );
}

export function arithmetic(kind: (typeof ARITHMETIC_KINDS)[number], ...given: [Expr, Expr]): Expr {
  const wrong = given.find(({ type }) => !isNumeric(type) && type.kind !== 'null');
  if (wrong) throw typeError(`\`${kind}\` needs numbers, but gets ${typeName(wrong.type)}.`);
  const [a, b] = besideDecimals(given) as [Expr, Expr];
  const common = commonType([a.type, b.type, INT64])!;
  const shown = call(STRING, `concat(#0, ' ${ARITHMETIC[kind]} ', #1)`, a, b);

  if (common.kind === 'decimal' && (kind === 'mul' || kind === 'div')) {
    const [left, right] = [a, b].map((side) => widen(side, decimal(WIDEST, scaleOf(side.type)))) as [
      Expr,
      Expr,
    ];
    if (kind === 'div') return divideDecimals(left, right, shown);
    const scale = scaleOf(a.type) + scaleOf(b.type);
    if (scale >= WIDEST) throw typeError('This product has too many digits after the point.');
    return checked(call(decimal(WIDEST, scale), 'TRY(#0 * #1)', left, right), [left, right], shown);
  }
  const type = kind === 'div' ? FLOAT64 : common;
  const left = widen(a, type);
  const right = kind === 'div' ? call(type, 'nullif(#0, 0)', widen(b, type)) : widen(b, type);
  return checked(call(type, `TRY(#0 ${ARITHMETIC[kind]} #1)`, left, right), [left, right], shown);
}

/** DuckDB divides decimals as floats, so the digits are divided as integers. */
function divideDecimals(left: Expr, right: Expr, shown: Expr): Expr {
  const scale = Math.max(QUOTIENT_SCALE, scaleOf(left.type));
  const digits = (hole: string) => `replace(${hole}::VARCHAR, '.', '')::HUGEINT`;
  const shift = '0'.repeat(scale + scaleOf(right.type) - scaleOf(left.type));
  const divisor = call(right.type, 'nullif(#0, 0)', right);
  const unit = literal(decimal(WIDEST, scale), `0.${'1'.padStart(scale, '0')}`);
  const template = `TRY((${digits('#0')} * 1${shift} // ${digits('#1')})::DECIMAL(${WIDEST},0) * #2)`;
  return checked(call(unit.type, template, left, divisor, unit), [left, divisor], shown);
}
