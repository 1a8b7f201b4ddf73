import {
  BOOL,
  type DataType,
  decimal,
  FLOAT64,
  INT64,
  isFloat,
  isInteger,
  isNumeric,
  isTemporal,
  sameType,
  STRING,
  typeName,
} from '../data-type.ts';
import { call, coalesce, type Expr, literal, when, tryCast } from '../expr.ts';
import { readText, spellsNumber, trimmed } from '../read-text.ts';
import type { Checked } from './faults.ts';
import { checked, exactly, typeError, widened } from './operators.ts';

/** The `cast` node. A value that the type cannot hold gives null, which the caller turns into a fault. */
export function cast(value: Expr, to: DataType): Expr {
  const from = value.type;
  if (from.kind === 'null') return literal(to, null);
  if (sameType(from, to)) return value;
  if (from.kind === 'string') return castText(trimmed(value), to);
  if (to.kind === 'string') return tryCast(value, to);
  if (isTemporal(from) && isTemporal(to)) return tryCast(value, to);
  if (isNumeric(from) && to.kind === 'bool') return call(BOOL, '#0 <> 0', value);
  if (isNumeric(to) && (isNumeric(from) || from.kind === 'bool')) {
    if (to.kind === 'int64' && from.kind !== 'bool') return tryCast(call(from, 'trunc(#0)', value), to);
    // By its shortest spelling, so that the float 1.005 rounds as it is written.
    if (to.kind === 'decimal' && isFloat(from)) return tryCast(tryCast(value, STRING), to);
    return tryCast(value, to);
  }
  throw typeError(`A ${typeName(from)} cannot be cast to ${typeName(to)}.`);
}

function castText(value: Expr, to: DataType): Expr {
  if (to.kind === 'decimal') return when(spellsNumber(value), tryCast(value, to));
  if (to.kind !== 'int64') return readText(value, to);
  const exact = when(spellsNumber(value), tryCast(value, decimal(38, 18)));
  return coalesce(readText(value, INT64), cast(exact, INT64));
}

/** Spark has narrower numbers than the other nodes do. */
export function inColumnType(value: Expr): Expr {
  if (isInteger(value.type)) return widened(value, INT64);
  return isFloat(value.type) ? widened(value, FLOAT64) : value;
}

/** Whether a column of one type takes a value of another without a `cast`: no number loses its fraction so. */
function takes(declared: DataType, given: DataType): boolean {
  if (given.kind === 'null' || sameType(declared, given)) return true;
  if (isTemporal(declared)) return isTemporal(given);
  return declared.kind !== 'int64' && isNumeric(declared) && isNumeric(given);
}

/** A mapping's value in the type that its table declares. */
export function asDeclared(value: Expr, declared: DataType): Checked {
  if (!takes(declared, value.type)) {
    throw typeError(`This gives ${typeName(value.type)}, but the table's column is ${typeName(declared)}.`);
  }
  if (declared.kind !== 'decimal' || sameType(declared, value.type)) return { value: cast(value, declared) };
  return checked(cast(exactly(value), declared), [value], value);
}
