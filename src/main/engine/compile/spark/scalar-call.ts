import { type DataType, sqlType, STRING } from '../data-type.ts';
import { call, type Expr, holes, text } from '../expr.ts';
import type { ScalarName } from './scalar/table.ts';

/** The one DuckDB function behind which all of `SCALARS` stand. It takes a name and texts, and gives text. */
export const SCALAR_FUNCTION = 'tarn_spark';

type Codec = Partial<Record<DataType['kind'], string>>;

const TO_TEXT: Codec = {
  binary: 'hex(#0)',
  date: "CAST((#0 - DATE '1970-01-01') * 86400 AS VARCHAR) || '000000'",
  timestamp: 'CAST(epoch_us(#0) AS VARCHAR)',
};

const FROM_TEXT: Codec = {
  string: '#0',
  binary: 'unhex(#0)',
  date: 'CAST(make_timestamp(TRY_CAST(#0 AS BIGINT)) AS DATE)',
  timestamp: 'make_timestamp(TRY_CAST(#0 AS BIGINT))',
};

function asText(value: Expr | string | number): Expr {
  if (typeof value !== 'object') return text(String(value));
  return value.type.kind === 'string'
    ? value
    : call(STRING, TO_TEXT[value.type.kind] ?? 'CAST(#0 AS VARCHAR)', value);
}

/**
 * Calls a function written in JavaScript, for what SQL cannot do exactly. A null argument gives null. Dates and
 * timestamps cross as microseconds, bytes as hexadecimal, and a nested result as JSON.
 */
export function scalarCall(type: DataType, name: ScalarName, ...values: (Expr | string | number)[]): Expr {
  const result = call(STRING, `${SCALAR_FUNCTION}('${name}', ${holes(values)})`, ...values.map(asText));
  const source = ['array', 'map', 'struct'].includes(type.kind) ? 'CAST(#0 AS JSON)' : '#0';
  return call(type, FROM_TEXT[type.kind] ?? `TRY_CAST(${source} AS ${sqlType(type)})`, result);
}
