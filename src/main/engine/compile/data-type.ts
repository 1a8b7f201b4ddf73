import type { ColumnType } from '../../../shared/config/column.ts';
import { quoteName } from './quote.ts';

const SQL_NAMES = {
  null: 'VARCHAR',
  string: 'VARCHAR',
  binary: 'BLOB',
  bool: 'BOOLEAN',
  int8: 'TINYINT',
  int16: 'SMALLINT',
  int32: 'INTEGER',
  int64: 'BIGINT',
  float32: 'FLOAT',
  float64: 'DOUBLE',
  date: 'DATE',
  timestamp: 'TIMESTAMP',
  interval: 'INTERVAL',
} as const;

export type IntervalUnit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second';

/** `null` is the type of a bare NULL, which fits any other. */
export type DataType =
  | { kind: Exclude<keyof typeof SQL_NAMES, 'interval' | 'timestamp'> }
  /** Spark tells a `zoneless` one from an instant, though in UTC they hold the same. */
  | { kind: 'timestamp'; zoneless?: boolean }
  /** `units` are the largest and the smallest that it counts; without them it mixes months with days. */
  | { kind: 'interval'; units?: readonly [IntervalUnit, IntervalUnit] }
  | { kind: 'decimal'; precision: number; scale: number }
  | { kind: 'array'; element: DataType }
  | { kind: 'map'; key: DataType; value: DataType }
  | { kind: 'struct'; fields: Column[] };

export interface Column {
  name: string;
  type: DataType;
}

export const NULL: DataType = { kind: 'null' };
export const STRING: DataType = { kind: 'string' };
export const BINARY: DataType = { kind: 'binary' };
export const BOOL: DataType = { kind: 'bool' };
export const INT32: DataType = { kind: 'int32' };
export const INT64: DataType = { kind: 'int64' };
export const FLOAT64: DataType = { kind: 'float64' };
export const DATE: DataType = { kind: 'date' };
export const TIMESTAMP: DataType = { kind: 'timestamp' };
export const TIMESTAMP_NTZ: DataType = { kind: 'timestamp', zoneless: true };

export const decimal = (precision: number, scale: number): DataType => ({
  kind: 'decimal',
  precision,
  scale,
});

export const arrayOf = (element: DataType): DataType => ({ kind: 'array', element });

export const isInteger = (type: DataType) => /^int\d/.test(type.kind);
export const isFloat = (type: DataType) => type.kind.startsWith('float');
export const isNumeric = (type: DataType) => isInteger(type) || isFloat(type) || type.kind === 'decimal';
export const isTemporal = (type: DataType) => type.kind === 'date' || type.kind === 'timestamp';
export const scaleOf = (type: DataType) => (type.kind === 'decimal' ? type.scale : 0);
export const sameType = (a: DataType, b: DataType) => sqlType(a) === sqlType(b);

/** The type that a config's column declares. */
export function declaredType({ type, scale = 4 }: { type: ColumnType; scale?: number }): DataType {
  if (type === 'decimal') return decimal(38, scale);
  return type === 'number' ? FLOAT64 : { kind: type };
}

export function sqlType(type: DataType): string {
  switch (type.kind) {
    case 'decimal':
      return `DECIMAL(${type.precision},${type.scale})`;
    case 'array':
      return `${sqlType(type.element)}[]`;
    case 'map':
      return `MAP(${sqlType(type.key)}, ${sqlType(type.value)})`;
    case 'struct':
      return `STRUCT(${type.fields.map((field) => `${quoteName(field.name)} ${sqlType(field.type)}`).join(', ')})`;
    default:
      return SQL_NAMES[type.kind];
  }
}

/** A type as messages name it. */
export function typeName(type: DataType): string {
  return type.kind === 'decimal' ? `decimal(${type.precision},${type.scale})` : type.kind;
}

/** Column names match without regard to case, as they do in DuckDB and Spark. */
export const sameName = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export const findColumn = <C extends { name: string }>(columns: readonly C[], name: string) =>
  columns.find((column) => sameName(column.name, name));
