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
  sameType,
  sqlType,
  STRING,
  TIMESTAMP,
  typeName,
} from '../data-type.ts';
import { scaleOf } from '../data-type.ts';
import { call, type Expr, holes, literal, raisingCall } from '../expr.ts';
import { mayRaise } from '../spark/tree-facts.ts';
import type { Checked } from './faults.ts';

const WIDEST = 38;
/** The digits after the point that a quotient of decimals keeps, at the least. */
const QUOTIENT_SCALE = 12;

const ARITHMETIC = { add: '+', sub: '-', mul: '*', div: '/' };
const COMPARISONS = { eq: '=', ne: '<>', gt: '>', lt: '<', ge: '>=', le: '<=' };

export const typeError = (message: string) =>
  configError('type', message, 'Convert the value with `cast` or `parse_date`.');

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

export const widened = (value: Expr, type: DataType) =>
  sameType(value.type, type) ? { ...value, type } : call(type, `#0::${sqlType(type)}`, value);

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
  return values.map((value) => (value.type.kind === 'null' ? literal(type, null) : widened(value, type)));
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

/** A result that is null or infinite only on overflow, unless an operand is null. */
export function checked(result: Expr, operands: Expr[], shown: Expr): Checked {
  const fine = isFloat(result.type) ? 'isfinite(#0)' : '#0 IS NOT NULL';
  const present = `${holes(operands, ' IS NOT NULL AND ', 2)} IS NOT NULL`;
  return {
    value: result,
    overflow: call(
      STRING,
      `CASE WHEN ${fine} THEN NULL WHEN ${present} THEN #1::VARCHAR END`,
      result,
      shown,
      ...operands,
    ),
  };
}

/** Null in place of an error. TRY would also swallow what a `sql` node raises, so beside one the error stands. */
export const attempted = (type: DataType, template: string, ...args: Expr[]) =>
  args.some(mayRaise) ? raisingCall(type, template, ...args) : call(type, `TRY(${template})`, ...args);

export function arithmetic(kind: (typeof ARITHMETIC_KINDS)[number], ...given: [Expr, Expr]): Checked {
  const wrong = given.find(({ type }) => !isNumeric(type) && type.kind !== 'null');
  if (wrong) throw typeError(`\`${kind}\` needs numbers, but gets ${typeName(wrong.type)}.`);
  const [a, b] = besideDecimals(given) as [Expr, Expr];
  const common = commonType([a.type, b.type, INT64])!;
  const ownScales = common.kind === 'decimal' && (kind === 'mul' || kind === 'div');
  const typeOf = (side: Expr) =>
    ownScales ? decimal(WIDEST, scaleOf(side.type)) : kind === 'div' ? FLOAT64 : common;
  const left = widened(a, typeOf(a));
  const right =
    kind === 'div' ? call(typeOf(b), 'nullif(#0, 0)', widened(b, typeOf(b))) : widened(b, typeOf(b));
  const type = ownScales ? decimal(WIDEST, scaleOf(a.type) + scaleOf(b.type)) : left.type;
  if (scaleOf(type) >= WIDEST) throw typeError('This result has too many digits after the point.');

  const result =
    ownScales && kind === 'div'
      ? quotient(left, right)
      : attempted(type, `#0 ${ARITHMETIC[kind]} #1`, left, right);
  return checked(result, [left, right], call(STRING, `concat(#0, ' ${ARITHMETIC[kind]} ', #1)`, a, b));
}

/** DuckDB divides decimals as floats, so their digits are divided as integers. */
function quotient(left: Expr, right: Expr): Expr {
  const scale = Math.max(QUOTIENT_SCALE, scaleOf(left.type));
  const digits = (hole: string) => `replace(${hole}::VARCHAR, '.', '')::HUGEINT`;
  const shift = '0'.repeat(scale + scaleOf(right.type) - scaleOf(left.type));
  const unit = literal(decimal(WIDEST, scale), `0.${'1'.padStart(scale, '0')}`);
  return attempted(
    unit.type,
    `(${digits('#0')} * 1${shift} // ${digits('#1')})::DECIMAL(${WIDEST},0) * #2`,
    left,
    right,
    unit,
  );
}
