import {
  arrayOf,
  BOOL,
  type DataType,
  INT32,
  INT64,
  isInteger,
  isTemporal,
  NULL,
  sqlType,
  STRING,
  TIMESTAMP,
} from '../../data-type.ts';
import { call, coalesce, type Expr, holes, literal, raisingCall, when } from '../../expr.ts';
import { elementType, filterList, mapList } from '../binding.ts';
import { sparkCast } from '../cast.ts';
import { requireCommonType, unify } from '../coerce.ts';
import { failIf, holds, type Mode, strict } from '../guards.ts';
import { countsMonths, intervalLength, intervalType, unitsOf } from '../interval-types.ts';
import { member, valueAt } from '../members.ts';
import { structOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { castArgument, constant, fn, type FunctionTable, int, lazy, withTry } from '../signature.ts';
import { sortKey } from '../sort-key.ts';

export function arrayFrom(...args: Expr[]): Expr {
  const values = unify(args);
  const type = arrayOf(values[0]?.type ?? NULL);
  return call(type, `CAST([${holes(values)}] AS ${sqlType(type)})`, ...values);
}

const elementAt = (list: Expr, position: Expr) => call(elementType(list), '(#0)[#1]', list, position);
const has = (list: Expr, value: Expr) => holds('list_position(#0, #1) IS NOT NULL', list, value);
const hasNull = (list: Expr) => holds('list_count(#0) < len(#0)', list);
const joinLists = (a: Expr, b: Expr) => strict([a, b], call(a.type, 'list_concat(#0, #1)', a, b));

/** Keeps the first of each, in order, which DuckDB's own does not. */
export const distinctElements = (list: Expr) =>
  filterList(list, (element, position) => holds('list_position(#0, #1) = #2', list, element, position));

function inOneElementType(list: Expr, value: Expr): [Expr, Expr] {
  const type = requireCommonType([elementType(list), value.type]);
  return [sparkCast(list, arrayOf(type)), sparkCast(value, type)];
}

/** A function of an array and a value. */
const withElement = (build: (list: Expr, value: Expr) => Expr) =>
  fn('array any', (list, value) => build(...inOneElementType(list, value)));

const withArray = (build: (a: Expr, b: Expr) => Expr) =>
  fn('array array', (...args) => {
    const [a, b] = unify(args);
    return strict(args, build(a!, b!));
  });

function subscript(value: Expr, key: Expr): Expr {
  if (value.type.kind === 'map') return valueAt(value, key);
  if (value.type.kind === 'struct' || key.type.kind === 'string')
    return member(value, constant(key, 'field’s name'));
  const [list, index] = [castArgument(value, 'array'), castArgument(key, 'integer')];
  const outside = holds('#1 NOT BETWEEN 0 AND len(#0) - 1 AND #0 IS NOT NULL', list, index);
  return failIf(
    outside,
    index,
    'is an index outside the array',
    elementAt(list, call(INT64, '#0::BIGINT + 1', index)),
  );
}

function elementOf(mode: Mode, value: Expr, key: Expr): Expr {
  if (value.type.kind === 'map') return valueAt(value, key);
  const [list, index] = [castArgument(value, 'array'), castArgument(key, 'int')];
  const found = failIf(
    holds('abs(#1::BIGINT) > len(#0)', list, index),
    index,
    'is an index outside the array',
    elementAt(list, index),
    mode,
  );
  return failIf(
    holds('#1 = 0 AND #0 IS NOT NULL', list, index),
    index,
    'is no index: elements count from 1',
    found,
  );
}

function slice(list: Expr, from: Expr, count: Expr): Expr {
  const start = call(INT64, 'if(#1 < 0, len(#0) + #1 + 1, #1)', list, from);
  const part = call(
    list.type,
    'CASE WHEN #1 < 1 THEN (#0)[1:0] ELSE (#0)[#1:#1 + #2 - 1] END',
    list,
    start,
    count,
  );
  return strict(
    [list, from, count],
    failIf(holds('#0 = 0 OR #1 < 0', from, count), from, 'is a start of 0, or has a negative length', part),
  );
}

function insert(array: Expr, position: Expr, item: Expr): Expr {
  const type = requireCommonType([elementType(array), item.type]);
  const [list, value] = [sparkCast(array, arrayOf(type)), sparkCast(item, type)];
  const forward = 'list_concat(list_resize(#0, #1 - 1), [#2], (#0)[#1:])';
  const backward =
    'list_reverse(list_concat(list_resize(list_reverse(#0), -#1 - 1), [#2], list_reverse(#0)[-#1:]))';
  const result = call(
    list.type,
    `CASE WHEN #1 > 0 THEN ${forward} WHEN #1 < 0 THEN ${backward} END`,
    list,
    position,
    value,
  );
  return strict(
    [list],
    failIf(holds('#0 = 0', position), position, 'is no index: elements count from 1', result),
  );
}

/** Each element is the start plus so many steps, so that a month's end does not drift. */
function sequence(first: Expr, last: Expr, by?: Expr): Expr {
  const [start, stop, unified] = unify(by && isInteger(by.type) ? [first, last, by] : [first, last]) as [
    Expr,
    Expr,
    Expr?,
  ];
  const dated = isTemporal(start.type);
  if (dated ? by && by.type.kind !== 'interval' : !isInteger(start.type) || (by && !unified))
    refuse('sequence() takes integers, or dates and an interval.');
  const unit = dated ? literal(intervalType('day', 'day'), '86400000000 microseconds') : int(1);
  const step = unified ?? by ?? call(unit.type, 'if(#0 <= #1, #2, -#2)', start, stop, unit);
  const place = (moment: Expr) =>
    !dated
      ? call(INT64, '#0::BIGINT', moment)
      : call(
          INT64,
          countsMonths(unitsOf(step.type)[0]) ? 'year(#0) * 12 + month(#0)' : 'epoch_us(#0)',
          moment,
        );
  const size = dated ? intervalLength(step) : step;
  const counts = raisingCall(
    arrayOf(INT64),
    'range(coalesce((#1 - #0) // #2, 0) + 1)',
    place(start),
    place(stop),
    size,
  );
  const wide: DataType = dated ? TIMESTAMP : start.type;
  const all = mapList(counts, (count) =>
    call(wide, `CAST(#0 + #1 * #2 AS ${sqlType(wide)})`, start, step, count),
  );
  const within = filterList(all, (value) => holds('if(#1 < 0, #0 >= #2, #0 <= #2)', value, size, stop));
  const wrongWay = holds('(#0 < #1 AND #2 <= 0) OR (#0 > #1 AND #2 >= 0)', start, stop, size);
  return strict(
    [start, stop, size],
    failIf(wrongWay, step, 'is a step that never reaches the end', sparkCast(within, arrayOf(start.type))),
  );
}

function zip(...lists: Expr[]): Expr {
  const positions = call(
    arrayOf(INT64),
    `range(1, greatest(${lists.map((_, index) => `len(#${index})`).join(', ')}) + 1)`,
    ...lists,
  );
  const name = (list: Expr, index: number) => (list.kind === 'column' ? list.name : String(index));
  return strict(
    lists,
    mapList(positions, (position) =>
      structOf(lists.map((list, index) => ({ name: name(list, index), expr: elementAt(list, position) }))),
    ),
  );
}

/** The elements in the order of their keys; those with equal keys keep theirs. */
export function orderByKeys(list: Expr, keys: Expr, direction = 'ASC', nulls = 'LAST'): Expr {
  const places = call(arrayOf(INT64), `list_grade_up(#0, '${direction}', 'NULLS ${nulls}')`, keys);
  // DuckDB's list_select breaks on a constant list that is empty.
  return strict(
    [list],
    mapList(places, (place) => elementAt(list, place)),
  );
}

export const sortList = (list: Expr, direction: string, nulls: string) =>
  orderByKeys(list, mapList(list, sortKey), direction, nulls);

const size = lazy('any', (value) =>
  value.type.kind === 'map'
    ? call(INT32, 'CAST(cardinality(#0) AS INTEGER)', value)
    : call(INT32, 'CAST(len(#0) AS INTEGER)', castArgument(value, 'array')),
);

export const ARRAYS: FunctionTable = {
  array: lazy('any*', arrayFrom),
  '[]': fn('any any', subscript),
  get: fn('array int', (list, index) =>
    when(holds('#0 >= 0', index), elementAt(list, call(INT64, '#0::BIGINT + 1', index))),
  ),
  ...withTry('element_at', 'any any', elementOf),
  'size, cardinality, array_size': size,
  array_contains: fn('array any', (given, sought) => {
    if (sought.type.kind === 'null')
      refuse('A bare NULL cannot be looked for.', 'Use exists(list, x -> x IS NULL).');
    const [list, value] = inOneElementType(given, sought);
    return strict(
      [list, value],
      call(BOOL, 'CASE WHEN #0 THEN true WHEN NOT #1 THEN false END', has(list, value), hasNull(list)),
    );
  }),
  array_position: withElement((list, value) =>
    strict([list, value], call(INT64, 'coalesce(list_position(#0, #1), 0)::BIGINT', list, value)),
  ),
  array_remove: withElement((list, value) =>
    strict(
      [value],
      filterList(list, (element) => holds('#0 IS DISTINCT FROM #1', element, value)),
    ),
  ),
  array_append: withElement((list, value) => joinLists(list, arrayFrom(value))),
  array_prepend: withElement((list, value) => joinLists(arrayFrom(value), list)),
  array_insert: fn('array int any', insert),
  array_compact: fn('array', (list) => filterList(list, (element) => holds('#0 IS NOT NULL', element))),
  array_distinct: fn('array', distinctElements),
  array_union: withArray((a, b) => distinctElements(joinLists(a, b))),
  array_intersect: withArray((a, b) => filterList(distinctElements(a), (element) => has(b, element))),
  array_except: withArray((a, b) =>
    filterList(distinctElements(a), (element) => holds('NOT #0', has(b, element))),
  ),
  arrays_overlap: withArray((a, b) =>
    holds(
      'CASE WHEN list_has_any(#0, #1) THEN true WHEN len(#0) = 0 OR len(#1) = 0 OR NOT (#2 OR #3) THEN false END',
      a,
      b,
      hasNull(a),
      hasNull(b),
    ),
  ),
  array_join: fn('array string string?', (array, separator, filler?: Expr) => {
    const list = sparkCast(array, arrayOf(STRING));
    const led = mapList(list, (element) =>
      call(STRING, '#0 || #1', separator, filler ? coalesce(element, filler) : element),
    );
    return strict(
      [list, filler ?? separator],
      call(
        STRING,
        "substring(coalesce(list_aggr(#0, 'string_agg', ''), ''), length(#1) + 1)",
        led,
        separator,
      ),
    );
  }),
  array_max: fn('array', (list) => elementAt(sortList(list, 'DESC', 'LAST'), int(1))),
  array_min: fn('array', (list) => elementAt(sortList(list, 'ASC', 'LAST'), int(1))),
  sort_array: fn('array condition?', (list, ascending = literal(BOOL, true)) =>
    constant(ascending, 'direction') === 'true'
      ? sortList(list, 'ASC', 'FIRST')
      : sortList(list, 'DESC', 'LAST'),
  ),
  slice: fn('array int int', slice),
  flatten: fn('array', (lists) =>
    elementType(lists).kind === 'array'
      ? when(holds('NOT #0', hasNull(lists)), call(elementType(lists), 'flatten(#0)', lists))
      : refuse('flatten() takes an array of arrays.'),
  ),
  sequence: fn('any any any?', sequence),
  array_repeat: fn('any int', (value, count) =>
    mapList(call(arrayOf(INT64), 'range(#0)', count), () => value),
  ),
  arrays_zip: fn('array array*', zip),
};
