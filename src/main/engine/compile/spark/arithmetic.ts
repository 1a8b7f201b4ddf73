import { type DataType, FLOAT64, INT64, isFloat, isInteger, isNumeric, isTemporal } from '../data-type.ts';
import { call, type Expr, tryCast } from '../expr.ts';
import { sparkCast } from './cast.ts';
import { commonType, tightened } from './coerce.ts';
import { decimalResult, type Operator } from './decimal-arithmetic.ts';
import { failIf, holds, type Mode, orFail } from './guards.ts';
import { refuse } from './refusal.ts';
import { temporalArithmetic } from './temporal-arithmetic.ts';
import { sparkTypeName } from './type-names.ts';

const VERBS: Record<Operator, string> = {
  '+': 'added',
  '-': 'subtracted',
  '*': 'multiplied',
  '/': 'divided',
  '%': 'divided',
  div: 'divided',
};

function operandType(operator: Operator, a: DataType, b: DataType): DataType | undefined {
  const common = commonType([a, b]);
  if (common?.kind === 'null') return operator === 'div' ? INT64 : FLOAT64;
  if (!common || !isNumeric(common)) return undefined;
  if (operator === '/' && a.kind === 'null') return FLOAT64;
  if (operator === 'div') return isFloat(common) ? undefined : isInteger(common) ? INT64 : common;
  return operator === '/' && common.kind !== 'decimal' ? FLOAT64 : common;
}

function numericResult(
  operator: Operator,
  a: Expr,
  b: Expr,
  type: DataType,
): { attempt: Expr; fits: boolean } {
  if (type.kind === 'decimal') return decimalResult(operator, a, b);
  if (isFloat(type)) return { attempt: call(type, `#0 ${operator} #1`, a, b), fits: true };
  // DuckDB's remainder overflows on the least integer and -1, where there is none.
  if (operator === '%') return { attempt: call(type, '#0 % if(#1 = -1, -#1, #1)', a, b), fits: true };
  const wide = `CAST(#0 AS ${type.kind === 'int64' ? 'HUGEINT' : 'BIGINT'}) ${operator === 'div' ? '//' : operator} #1`;
  return { attempt: tryCast(call(type, wide, a, b), type), fits: false };
}

/** Spells its operands more than once. */
export function arithmetic(operator: Operator, left: Expr, right: Expr, mode: Mode = 'ansi'): Expr {
  const mismatch = () =>
    refuse(`"${operator}" cannot take ${sparkTypeName(left.type)} and ${sparkTypeName(right.type)}.`);
  if ([left, right].some(({ type }) => isTemporal(type) || type.kind === 'interval')) {
    return temporalArithmetic(operator, left, right) ?? mismatch();
  }
  const type = operandType(operator, left.type, right.type) ?? mismatch();
  const operand = (value: Expr, other: Expr) => {
    // Text beside an integer must be an integer, even where the two are then divided as doubles.
    if (value.type.kind === 'string')
      return sparkCast(sparkCast(value, commonType([value.type, other.type])!, mode), type);
    return type.kind === 'decimal' && value.type.kind !== 'null'
      ? tightened(value, other)
      : sparkCast(value, type);
  };
  const [a, b] = [operand(left, right), operand(right, left)];
  const { attempt, fits } = numericResult(operator, a, b, type);
  const result = fits
    ? attempt
    : orFail(attempt, [a, b], `overflow ${sparkTypeName(attempt.type)} when ${VERBS[operator]}`, mode);
  if (VERBS[operator] !== 'divided' || (b.kind === 'literal' && Number(b.value) !== 0)) return result;
  return failIf(holds('#0 = 0 AND #1 IS NOT NULL', b, a), a, 'cannot be divided by zero', result, mode);
}
