import { type DataType, INT64, type IntervalUnit } from '../data-type.ts';
import { call, type Expr, raisingCall } from '../expr.ts';
import { refuse } from './refusal.ts';

export const INTERVAL_UNITS = ['year', 'month', 'day', 'hour', 'minute', 'second'] as const;

/** In months down to the month, and in microseconds below it. */
export const UNIT_SIZES = {
  year: 12n,
  quarter: 3n,
  month: 1n,
  week: 604_800_000_000n,
  day: 86_400_000_000n,
  hour: 3_600_000_000n,
  minute: 60_000_000n,
  second: 1_000_000n,
  millisecond: 1000n,
  microsecond: 1n,
};

export type TimeUnit = keyof typeof UNIT_SIZES;

export const countsMonths = (unit: TimeUnit) => ['year', 'quarter', 'month'].includes(unit);

export const intervalType = (from: IntervalUnit, to: IntervalUnit): DataType => ({
  kind: 'interval',
  units: [from, to],
});
export const YEAR_MONTH = intervalType('year', 'month');
export const DAY_TIME = intervalType('day', 'second');

export function unitsOf(type: DataType): readonly [IntervalUnit, IntervalUnit] {
  return (
    (type.kind === 'interval' && type.units) ||
    refuse('An interval from make_interval() can only be added to a date or a timestamp.')
  );
}

/** An interval's length, in months or in microseconds. */
export function intervalLength(interval: Expr): Expr {
  const months = countsMonths(unitsOf(interval.type)[0]);
  return call(INT64, months ? 'year(#0) * 12 + month(#0)' : 'epoch_us(#0)', interval);
}

export function intervalOfLength(type: DataType, length: Expr): Expr {
  const months = countsMonths(unitsOf(type)[0]);
  return raisingCall(
    type,
    months ? 'to_months(CAST(#0 AS INTEGER))' : 'to_microseconds(CAST(#0 AS BIGINT))',
    length,
  );
}
