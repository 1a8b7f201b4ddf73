import { BOOL, type DataType, FLOAT64, NULL, STRING } from '../../data-type.ts';
import { call, coalesce, type Expr, fail, holes, isNull, literal, text, when } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { sparkEquals, unify } from '../coerce.ts';
import { holds } from '../guards.ts';
import { refuse } from '../refusal.ts';
import { castArgument, fn, type FunctionTable, int, lazy, sql } from '../signature.ts';
import { parseSparkType, sparkTypeName } from '../type-names.ts';
import { sortKey } from '../sort-key.ts';

const CAST_FUNCTIONS =
  'string boolean tinyint smallint int bigint float double decimal date timestamp binary';

/** Pairs of a condition and a value, and then perhaps the value for when none holds. */
export function caseWhen(...args: Expr[]): Expr {
  const isCondition = (index: number) => index % 2 === 0 && index < args.length - 1;
  const values = unify(args.filter((_, index) => !isCondition(index)));
  const parts = args.map((arg, index) =>
    isCondition(index) ? castArgument(arg, 'condition', 'A condition') : values[Math.floor(index / 2)]!,
  );
  const clauses = parts.map(
    (_, index) => `${isCondition(index) ? 'WHEN' : index % 2 ? 'THEN' : 'ELSE'} #${index}`,
  );
  return call(values[0]!.type, `CASE ${clauses.join(' ')} END`, ...parts);
}

function firstPresent(...args: Expr[]): Expr {
  const [first, ...rest] = unify(args);
  return coalesce(first!, ...rest);
}

const nullIf = (value: Expr, other: Expr) =>
  when(sparkEquals(value, other), literal(value.type, null), value);

const extreme = (name: string) =>
  lazy('any any any*', (...args) => {
    const kinds = new Set(args.map(({ type }) => type.kind).filter((kind) => kind !== 'null'));
    if (kinds.has('string') && kinds.size > 1) refuse(`${name}() cannot compare text with other types.`);
    const values = unify(args);
    if (sortKey(values[0]!) !== values[0]) refuse(`${name}() is not supported on arrays and structs.`);
    return call(values[0]!.type, `${name}(${holes(values)})`, ...values);
  });

const raise = (message: Expr, type: DataType = NULL) => fail(type, 'was raised by the expression', message);

export const CONDITIONALS: FunctionTable = {
  case: lazy('any any any*', caseWhen),
  if: lazy('condition any any', caseWhen),
  coalesce: lazy('any any*', firstPresent),
  'nvl, ifnull': lazy('any any', firstPresent),
  nvl2: lazy('any any any', (value, present, absent) =>
    caseWhen(holds('#0 IS NOT NULL', value), present, absent),
  ),
  nullif: fn('any any', nullIf),
  nullifzero: fn('any', (value) => nullIf(value, int(0))),
  zeroifnull: lazy('any', (value) => firstPresent(value, int(0))),
  isnull: lazy('any', isNull),
  isnotnull: lazy('any', (value) => holds('#0 IS NOT NULL', value)),
  isnan: sql('double', BOOL, 'isnan(#0) IS TRUE'),
  nanvl: fn('number number', (a, b) => {
    const type = a.type.kind === 'float32' && b.type.kind === 'float32' ? a.type : FLOAT64;
    return call(type, 'CASE WHEN isnan(#0) THEN #1 ELSE #0 END', sparkCast(a, type), sparkCast(b, type));
  }),
  greatest: extreme('greatest'),
  least: extreme('least'),
  raise_error: lazy('string', (message) => raise(message)),
  assert_true: lazy('boolean string?', (test, message = text('assert_true')) =>
    when(test, literal(NULL, null), raise(message)),
  ),
  typeof: lazy('any', ({ type }) => literal(STRING, sparkTypeName(type))),
};

export const CONVERSIONS: FunctionTable = Object.fromEntries(
  CAST_FUNCTIONS.split(' ').map((name) => [
    name,
    lazy('any', (value) => sparkCast(value, parseSparkType(name))),
  ]),
);
