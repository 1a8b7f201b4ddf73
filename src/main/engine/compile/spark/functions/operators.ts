import { BOOL, INT32, isInteger, sqlType } from '../../data-type.ts';
import { call, type Expr, holes, literal, when } from '../../expr.ts';
import { arithmetic } from '../arithmetic.ts';
import { sharing } from '../binding.ts';
import { compare, namedLike, unify } from '../coerce.ts';
import { holds } from '../guards.ts';
import { bitsOf } from '../number-types.ts';
import { refuse } from '../refusal.ts';
import { castArgument, fn, type FunctionTable, lazy, sql } from '../signature.ts';
import { mayRaise } from '../tree-facts.ts';
import { sparkCast } from '../cast.ts';
import { sortKey } from '../sort-key.ts';

const comparison = (operator: string) => fn('any any', (a, b) => compare(operator, a, b));

/** DuckDB may evaluate either side first, but `n <> 0 AND 1 / n > 2` relies on the order. */
function logical(operator: 'AND' | 'OR', a: Expr, b: Expr): Expr {
  if (!mayRaise(b)) return holds(`#0 ${operator} #1`, a, b);
  const settled = literal(BOOL, operator === 'OR');
  return sharing([a], (left) =>
    when(holds('#0 = #1', left, settled), settled, holds(`#0 ${operator} #1`, left, b)),
  );
}

const bitwise = (template: string) =>
  fn('any any', (...args) => {
    const sides = unify(args);
    if (!isInteger(sides[0]!.type)) refuse('Bitwise operators take integers.');
    return call(sides[0]!.type, template, ...sides);
  });

/** `template` has the value as a 128-bit integer and the distance; its result wraps around as Java's does. */
const shift = (template: (modulus: bigint) => string) =>
  fn('number int', (number, distance) => {
    const value = number.type.kind === 'int64' ? number : sparkCast(number, INT32);
    const bits = bitsOf(value.type);
    const [modulus, half] = [2n ** BigInt(bits), 2n ** BigInt(bits - 1)];
    const moved = call(
      value.type,
      template(modulus),
      call(value.type, 'CAST(#0 AS HUGEINT)', value),
      call(INT32, `#0 & ${bits - 1}`, distance),
    );
    return call(
      value.type,
      `CAST(((#0 + ${half}) & ${modulus - 1n}) - ${half} AS ${sqlType(value.type)})`,
      moved,
    );
  });

export function negate(value: Expr): Expr {
  if (value.type.kind === 'interval') return call(value.type, '-#0', value);
  const number = castArgument(value, 'number');
  return isInteger(number.type)
    ? arithmetic('-', literal(number.type, 0), number)
    : call(number.type, '-#0', number);
}

export const OPERATORS: FunctionTable = {
  '+': fn('any any', (a, b) => arithmetic('+', a, b)),
  '-': fn('any any', (a, b) => arithmetic('-', a, b)),
  '*': fn('any any', (a, b) => arithmetic('*', a, b)),
  '/': fn('any any', (a, b) => arithmetic('/', a, b)),
  '%, mod': fn('any any', (a, b) => arithmetic('%', a, b)),
  div: fn('any any', (a, b) => arithmetic('div', a, b)),
  try_add: fn('any any', (a, b) => arithmetic('+', a, b, 'try')),
  try_subtract: fn('any any', (a, b) => arithmetic('-', a, b, 'try')),
  try_multiply: fn('any any', (a, b) => arithmetic('*', a, b, 'try')),
  try_divide: fn('any any', (a, b) => arithmetic('/', a, b, 'try')),
  try_mod: fn('any any', (a, b) => arithmetic('%', a, b, 'try')),
  negative: fn('any', negate),
  positive: lazy('number', (value) => value),
  '=, ==': lazy('any any', (a, b) => compare('=', a, b)),
  '<>, !=': comparison('<>'),
  '<': comparison('<'),
  '<=, !>': comparison('<='),
  '>': comparison('>'),
  '>=, !<': comparison('>='),
  '<=>, equal_null': comparison('IS NOT DISTINCT FROM'),
  between: fn('any any any', (value, low, high) =>
    logical('AND', compare('>=', value, low), compare('<=', value, high)),
  ),
  in: lazy('any any any*', (value, ...options) => {
    const all = unify([value, ...options.map((option) => namedLike(value, option))]);
    return holds(`#0 IN (${holes(options, ', ', 1)})`, ...all.map(sortKey));
  }),
  and: lazy('boolean boolean', (a, b) => logical('AND', a, b)),
  or: lazy('boolean boolean', (a, b) => logical('OR', a, b)),
  not: lazy('boolean', (value) => holds('NOT #0', value)),
  'is true': sql('boolean', BOOL, '#0 IS TRUE'),
  'is false': sql('boolean', BOOL, '#0 IS FALSE'),
  'is unknown': sql('boolean', BOOL, '#0 IS NULL'),
  '&': bitwise('#0 & #1'),
  '|': bitwise('#0 | #1'),
  '^': bitwise('xor(#0, #1)'),
  '~': fn('integer', (value) => call(value.type, '~#0', value)),
  '<<, shiftleft': shift(() => '#0 * (1::HUGEINT << #1)'),
  '>>, shiftright': shift(() => '#0 >> #1'),
  '>>>, shiftrightunsigned': shift((modulus) => `(#0 & ${modulus - 1n}) >> #1`),
};
