import { FLOAT64, INT64, isInteger, isNumeric, sqlType } from '../data-type.ts';
import { call, type Expr, raisingCall } from '../expr.ts';
import { sparkCast } from './cast.ts';
import { decimalQuotient } from './decimal-arithmetic.ts';
import { boundedDecimal } from './number-types.ts';
import { refuse } from './refusal.ts';
import { sparkTypeName } from './type-names.ts';
import { sortKey } from './sort-key.ts';

export type AggregateName = 'avg' | 'max' | 'min' | 'sum' | 'count';

/** Makes the call of one of DuckDB's aggregates, over a group or over a window. */
type Fold = (aggregate: Expr) => Expr;

const overGroup: Fold = (aggregate) =>
  aggregate.kind === 'call' ? { ...aggregate, aggregates: true } : aggregate;

/** An aggregate with Spark's result type. Nothing around the aggregate reads the row, so it suits a GROUP BY. */
export function sparkAggregate(name: AggregateName, value: Expr, fold = overGroup): Expr {
  if (name === 'count') return fold(call(INT64, 'count(#0)', value));
  if (name === 'min' || name === 'max') {
    const key = sortKey(value);
    return fold(
      key === value
        ? call(value.type, `${name}(#0)`, value)
        : call(value.type, `arg_${name}(#0, #1)`, value, key),
    );
  }
  const { type } = value;
  if (!isNumeric(type) && type.kind !== 'string' && type.kind !== 'null')
    refuse(`${name} needs numbers, not ${sparkTypeName(type)}.`);
  if (type.kind !== 'decimal' && (name === 'avg' || !isInteger(type))) {
    return fold(call(FLOAT64, `${name}(#0)`, sparkCast(value, FLOAT64)));
  }
  const sumType = type.kind === 'decimal' ? boundedDecimal(type.precision + 10, type.scale) : INT64;
  const sum = raisingCall(sumType, `CAST(#0 AS ${sqlType(sumType)})`, fold(call(sumType, 'sum(#0)', value)));
  if (name === 'sum' || type.kind !== 'decimal') return sum;
  return decimalQuotient(
    sum,
    sparkAggregate('count', value, fold),
    boundedDecimal(type.precision + 4, type.scale + 4),
  );
}
