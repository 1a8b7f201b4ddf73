import { FLOAT64 } from '../data-type.ts';
import { call, coalesce, type Expr, when } from '../expr.ts';
import { holds } from './guards.ts';
import { scalarCall } from './scalar-call.ts';

/** Spark rounds the digits that a double prints as, so 1.005 goes up, though its binary value is a little less. */
export function roundDouble(value: Expr, places: number, rounding: 'half-up' | 'half-even'): Expr {
  const exact = coalesce(scalarCall(FLOAT64, 'roundDecimal', value, places, rounding), value);
  if (rounding !== 'half-up' || places < 0 || places > 15) return exact;
  // Under 15 digits, a double is at least the one nearest to a tie exactly when its printed digits are.
  const below = call(FLOAT64, `floor(abs(#0) * 1e${places})`, value);
  const quick = `sign(#0) * (#1 + CAST(abs(#0) >= (#1 + 0.5) / 1e${places} AS DOUBLE)) / 1e${places} + 0e0`;
  return when(holds('#0 >= 1e14', below), exact, call(FLOAT64, quick, value, below));
}
