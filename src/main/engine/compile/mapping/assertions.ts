import type { TableColumn } from '../../../../shared/config/column.ts';
import type { Table } from '../../../../shared/config/mapping.ts';
import { configError, type Findings } from '../config-problem.ts';
import {
  BOOL,
  type Column,
  declaredType,
  FLOAT64,
  INT64,
  isNumeric,
  isTemporal,
  sameName,
  typeName,
} from '../data-type.ts';
import { call, column, type Expr, holes, isNull, literal, ORIGIN, text } from '../expr.ts';
import { compare, isIsoTime } from './operators.ts';

/** Something that must hold for every row that a mapping writes. */
export interface Assertion {
  column: Column;
  code: 'assertion' | 'null-partition-key';
  /** Follows the column's name. */
  rule: string;
  broken: Expr;
}

function constantFor({ type }: Column, value: string | number | boolean): Expr {
  if (typeof value === 'boolean' && type.kind === 'bool') return literal(BOOL, value);
  if (isNumeric(type) && /^-?\d+(\.\d+)?(e[+-]?\d+)?$/.test(String(value))) {
    return literal(/^-?\d{1,18}$/.test(String(value)) ? INT64 : FLOAT64, value);
  }
  if (typeof value === 'string' && (type.kind === 'string' || (isTemporal(type) && isIsoTime(value))))
    return text(value);
  throw configError('type', `${JSON.stringify(value)} is not a value of this ${typeName(type)} column.`);
}

function declared(
  target: Column,
  { assertions = {} }: TableColumn,
  path: string,
  findings: Findings,
): Assertion[] {
  const value = column(target);
  const { not_null, min, max, unique, accepted_values: accepted } = assertions;
  const rules: [key: string, applies: unknown, rule: string, broken: () => Expr][] = [
    ['not_null', not_null, 'must not be null', () => isNull(value)],
    [
      'min',
      min !== undefined,
      `must be at least ${min}`,
      () => compare('lt', value, constantFor(target, min!)),
    ],
    [
      'max',
      max !== undefined,
      `must be at most ${max}`,
      () => compare('gt', value, constantFor(target, max!)),
    ],
    [
      'unique',
      unique,
      'must not repeat',
      () =>
        call(
          BOOL,
          '#0 IS NOT NULL AND row_number() OVER (PARTITION BY #0 ORDER BY #1) > 1',
          value,
          column(ORIGIN),
        ),
    ],
    [
      'accepted_values',
      accepted,
      `must be one of ${accepted?.slice(0, 10).join(', ')}`,
      () => {
        const tests = [
          literal(BOOL, false),
          ...accepted!.map((one) => compare('eq', value, constantFor(target, one))),
        ];
        return call(BOOL, `#0 IS NOT NULL AND NOT (${holes(tests, ' OR ', 1)})`, value, ...tests);
      },
    ],
  ];
  return rules.flatMap(([key, applies, rule, build]) => {
    const broken = applies ? findings.attempt(`${path}/assertions/${key}`, build) : undefined;
    return broken ? [{ column: target, code: 'assertion', rule: `${rule} (${key})`, broken }] : [];
  });
}

export function tableAssertions(table: Table, path: string, findings: Findings): Assertion[] {
  return table.schema.flatMap((entry, index) => {
    const target = { name: entry.name, type: declaredType(entry) };
    const all = declared(target, entry, `${path}/schema/${index}`, findings);
    if (table.partition_keys.some((key) => sameName(key, entry.name))) {
      const rule = 'is a partition key, which must not be null';
      all.push({ column: target, code: 'null-partition-key', rule, broken: isNull(column(target)) });
    }
    return all;
  });
}
