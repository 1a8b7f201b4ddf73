import { arrayOf, INT32, INT64, sqlType } from '../../data-type.ts';
import { call, type Expr } from '../../expr.ts';
import { elementType, filterList, lambdaCall, mapList, sharing } from '../binding.ts';
import { unify } from '../coerce.ts';
import { holds, orFail, strict } from '../guards.ts';
import { valueAt } from '../members.ts';
import { entriesOf, entryOf, fieldOf, mapOf, structOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { castArgument, type FunctionTable, type Lambda, type SparkFunction } from '../signature.ts';
import { sparkTypeName } from '../type-names.ts';
import { distinctElements, orderByKeys, sortList } from './arrays.ts';
import { keysOf } from './maps.ts';

const higher = (
  signature: string,
  build: (lambdas: [Lambda, Lambda?], ...args: Expr[]) => Expr,
): SparkFunction => ({
  signature,
  build: (args, { lambdas }) => sharing(args, (...shared) => build(lambdas as [Lambda, Lambda?], ...shared)),
});

const asTest = (value: Expr) => castArgument(value, 'condition', 'The lambda’s result');

/** A lambda's second parameter is the element's index, from 0. */
const ofElement = (lambda: Lambda, element: Expr, position: Expr) =>
  lambda.arity === 2
    ? lambda.apply(element, call(INT32, 'CAST(#0 - 1 AS INTEGER)', position))
    : lambda.apply(element);

const ofEntry = (lambda: Lambda, entry: Expr) => lambda.apply(fieldOf(entry, 0), fieldOf(entry, 1));

/** `decisive` is the result of the test that settles the whole; failing that, a null leaves it unknown. */
const quantifier = (decisive: boolean) =>
  higher('array lambda', ([test], list) =>
    sharing([mapList(list, (element) => asTest(test.apply(element)))], (results) =>
      holds(
        `CASE WHEN list_contains(#0, ${decisive}) THEN ${decisive} WHEN list_count(#0) = len(#0) THEN ${!decisive} END`,
        results,
      ),
    ),
  );

/** DuckDB folds within one type, so elements and the running value travel in a struct of both. */
function aggregate([merge, finish]: [Lambda, Lambda?], list: Expr, start: Expr): Expr {
  const none = call(elementType(list), `NULL::${sqlType(elementType(list))}`);
  const pair = (total: Expr, element: Expr) =>
    structOf([
      { name: 'total', expr: total },
      { name: 'element', expr: element },
    ]);
  const first = pair(start, none);
  const step = (before: Expr, next: Expr) => {
    const total = merge.apply(fieldOf(before, 0), fieldOf(next, 1));
    if (sparkTypeName(total.type) !== sparkTypeName(start.type)) {
      refuse(
        `The lambda gives ${sparkTypeName(total.type)}, but the start is ${sparkTypeName(start.type)}.`,
        'Cast the start.',
      );
    }
    return pair(total, none);
  };
  const pairs = mapList(list, (element) => pair(start, element));
  const total = fieldOf(
    lambdaCall('list_reduce(#0, $lambda, #2)', pairs, [first.type, first.type], step, first),
    0,
  );
  return finish
    ? strict(
        [list],
        sharing([total], (shared) => finish.apply(shared)),
      )
    : total;
}

/** An element's place is how many others the comparator puts before it. */
function sortBy(comparator: Lambda, list: Expr): Expr {
  const ranks = mapList(list, (element) => {
    const before = filterList(list, (other) => {
      const order = comparator.apply(other, element);
      if (order.type.kind !== 'int32') refuse('A comparator must give an int.');
      return holds('#0 < 0', orFail(order, [list], 'has elements for which the comparator gives null'));
    });
    return call(INT64, 'len(#0)', before);
  });
  return orderByKeys(list, ranks);
}

export const LAMBDAS: FunctionTable = {
  transform: higher('array lambda', ([change], list) =>
    mapList(list, (element, position) => ofElement(change, element, position)),
  ),
  filter: higher('array lambda', ([test], list) =>
    filterList(list, (element, position) => asTest(ofElement(test, element, position))),
  ),
  exists: quantifier(true),
  forall: quantifier(false),
  'aggregate, reduce': higher('array any lambda lambda?', aggregate),
  array_sort: higher('array lambda?', (lambdas, list) =>
    lambdas.length > 0 ? sortBy(lambdas[0], list) : sortList(list, 'ASC', 'LAST'),
  ),
  zip_with: higher('array array lambda', ([combine], a, b) => {
    const positions = call(arrayOf(INT64), 'range(1, greatest(len(#0), len(#1)) + 1)', a, b);
    const at = (list: Expr, position: Expr) => call(elementType(list), '(#0)[#1]', list, position);
    return strict(
      [a, b],
      mapList(positions, (position) => combine.apply(at(a, position), at(b, position))),
    );
  }),
  map_filter: higher('map lambda', ([test], map) =>
    mapOf(filterList(entriesOf(map), (entry) => asTest(ofEntry(test, entry)))),
  ),
  transform_keys: higher('map lambda', ([change], map) =>
    mapOf(mapList(entriesOf(map), (entry) => entryOf(ofEntry(change, entry), fieldOf(entry, 1)))),
  ),
  transform_values: higher('map lambda', ([change], map) =>
    mapOf(mapList(entriesOf(map), (entry) => entryOf(fieldOf(entry, 0), ofEntry(change, entry)))),
  ),
  map_zip_with: higher('map map lambda', ([combine], a, b) => {
    const lists = unify([keysOf(a), keysOf(b)]);
    const keys = distinctElements(call(lists[0]!.type, 'list_concat(#0, #1)', ...lists));
    return strict(
      [a, b],
      mapOf(mapList(keys, (key) => entryOf(key, combine.apply(key, valueAt(a, key), valueAt(b, key))))),
    );
  }),
};
