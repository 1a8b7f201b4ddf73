import {
  DATE,
  type DataType,
  FLOAT64,
  INT64,
  isFloat,
  isInteger,
  isNumeric,
  isTemporal,
  STRING,
  TIMESTAMP,
} from '../data-type.ts';
import { call, type Expr, raisingCall } from '../expr.ts';
import { sparkCast } from './cast.ts';
import { commonType } from './coerce.ts';
import type { Operator } from './decimal-arithmetic.ts';
import { failIf, holds, orFail } from './guards.ts';
import {
  countsMonths,
  DAY_TIME,
  intervalLength,
  intervalOfLength,
  intervalType,
  UNIT_SIZES,
  unitsOf,
  YEAR_MONTH,
} from './interval-types.ts';
import { scalarCall } from './scalar-call.ts';

const isInterval = (value: Expr) => value.type.kind === 'interval';

function shift(moment: Expr, operator: '+' | '-', interval: Expr): Expr | undefined {
  const units = interval.type.kind === 'interval' ? interval.type.units : undefined;
  const start = moment.type.kind === 'timestamp' ? moment : sparkCast(moment, TIMESTAMP);
  const moved = raisingCall(start.type, `#0 ${operator} #1`, start, interval);
  if (moment.type.kind === 'string')
    return units && countsMonths(units[0]) ? undefined : sparkCast(moved, STRING);
  if (moment.type.kind !== 'date') return moved;
  if (units) return countsMonths(units[0]) || units[1] === 'day' ? sparkCast(moved, DATE) : moved;
  const hasTime = holds(`epoch_us(#0) % ${UNIT_SIZES.day} <> 0`, moved);
  return failIf(
    hasTime,
    interval,
    'has a time of day, so it cannot be added to a date',
    sparkCast(moved, DATE),
  );
}

function difference(a: Expr, b: Expr): Expr | undefined {
  const type = commonType([a.type, b.type]);
  if (!type || !isTemporal(type)) return undefined;
  const micros = call(INT64, 'epoch_us(#0) - epoch_us(#1)', sparkCast(a, type), sparkCast(b, type));
  return intervalOfLength(type.kind === 'date' ? intervalType('day', 'day') : DAY_TIME, micros);
}

function scale(interval: Expr, operator: '*' | '/', by: Expr): Expr | undefined {
  if (!isNumeric(by.type) && by.type.kind !== 'string') return undefined;
  const type: DataType = countsMonths(unitsOf(interval.type)[0]) ? YEAR_MONTH : DAY_TIME;
  const length = intervalLength(interval);
  if (operator === '*' && isInteger(by.type))
    return intervalOfLength(type, call(INT64, 'CAST(#0 AS HUGEINT) * #1', length, by));
  const scaled =
    isFloat(by.type) || by.type.kind === 'string'
      ? call(INT64, `TRY_CAST(round(#0 ${operator} #1) AS BIGINT)`, length, sparkCast(by, FLOAT64))
      : scalarCall(INT64, 'decimalArithmetic', operator, length, by, 0);
  return intervalOfLength(type, orFail(scaled, [interval, by], 'give no interval'));
}

function betweenIntervals(operator: Operator, a: Expr, b: Expr): Expr | undefined {
  const type = commonType([a.type, b.type]);
  if (!type || !['+', '-', 'div'].includes(operator)) return undefined;
  if (operator === '+' || operator === '-') return raisingCall(type, `#0 ${operator} #1`, a, b);
  const [left, right] = [intervalLength(a), intervalLength(b)];
  const quotient = call(INT64, '#0 // #1', left, right);
  return failIf(holds('#0 = 0 AND #1 IS NOT NULL', right, left), a, 'cannot be divided by zero', quotient);
}

/** Arithmetic in which a date, a timestamp or an interval takes part; undefined where Spark has none. */
export function temporalArithmetic(operator: Operator, a: Expr, b: Expr): Expr | undefined {
  if (isInterval(a) && isInterval(b)) return betweenIntervals(operator, a, b);
  if (operator === '*')
    return isInterval(a) ? scale(a, '*', b) : isInterval(b) ? scale(b, '*', a) : undefined;
  if (operator === '/') return isInterval(a) ? scale(a, '/', b) : undefined;
  if (operator !== '+' && operator !== '-') return undefined;
  const [moment, amount] = operator === '+' && (isInterval(a) || isInteger(a.type)) ? [b, a] : [a, b];
  if (isInterval(amount))
    return isTemporal(moment.type) || moment.type.kind === 'string'
      ? shift(moment, operator, amount)
      : undefined;
  if (moment.type.kind === 'date' && isInteger(amount.type) && amount.type.kind !== 'int64') {
    return raisingCall(DATE, `#0 ${operator} #1`, moment, amount);
  }
  return operator === '-' ? difference(a, b) : undefined;
}
