import {
  arrayOf,
  BOOL,
  type DataType,
  FLOAT64,
  INT32,
  INT64,
  NULL,
  sqlType,
  STRING,
} from '../../data-type.ts';
import { call, type Expr, literal } from '../../expr.ts';
import { type AggregateName, sparkAggregate } from '../aggregates.ts';
import { sharing } from '../binding.ts';
import { sparkCast } from '../cast.ts';
import { refuse } from '../refusal.ts';
import { constant, int } from '../signature.ts';
import { sortKey } from '../sort-key.ts';
import { distinctElements } from './arrays.ts';

interface WindowCall {
  /** Puts a call over the window. In its template, `$order` or `$reversed` sorts the rows of the frame. */
  over(aggregate: Expr): Expr;
  ignoreNulls: boolean;
}

export interface WindowFunction {
  signature: string;
  /** What it reads: a row's place among the rows, its rank among distinct sort keys, or the rows of a frame. */
  reads: 'place' | 'rank' | 'frame';
  build(window: WindowCall, ...args: Expr[]): Expr;
}

const castTo = (value: Expr) => call(value.type, `CAST(#0 AS ${sqlType(value.type)})`, value);

const ranking = (name: string, type: DataType, reads: 'place' | 'rank' = 'rank'): WindowFunction => ({
  signature: '',
  reads,
  build: (window) => castTo(window.over(call(type, `${name}()`))),
});

const aggregate = (name: AggregateName): WindowFunction => ({
  signature: 'any',
  reads: 'frame',
  build: (window, value) => sparkAggregate(name, value, (folded) => window.over(folded)),
});

const framed = (signature: string, type: DataType, template: string): WindowFunction => ({
  signature,
  reads: 'frame',
  build: (window, ...args) => castTo(window.over(call(type, template, ...args))),
});

const nulls = (ignored: boolean) => (ignored ? ' IGNORE NULLS' : '');

function positive(value: Expr, what: string): number {
  const number = Number(constant(value, what));
  return number > 0 ? number : refuse(`The ${what} must be above zero.`);
}

const neighbour = (name: string): WindowFunction => ({
  signature: 'any int? any?',
  reads: 'place',
  build(window, value, offset = int(1), fallback = literal(NULL, null)) {
    const template = `${name}(#0, ${Number(constant(offset, 'offset'))}, #1${nulls(window.ignoreNulls)})`;
    return window.over(call(value.type, template, value, sparkCast(fallback, value.type)));
  },
});

const edge = (name: string): WindowFunction => ({
  signature: 'any condition?',
  reads: 'frame',
  build(window, value, flag = literal(BOOL, false)) {
    const ignored = window.ignoreNulls || constant(flag, 'choice to ignore nulls') === 'true';
    return window.over(call(value.type, `${name}(#0 $order${nulls(ignored)})`, value));
  },
});

function collect(window: WindowCall, value: Expr): Expr {
  const list = window.over(call(arrayOf(value.type), 'list(#0 $order) FILTER (#0 IS NOT NULL)', value));
  return call(list.type, 'coalesce(#0, [])', list);
}

function percentile(window: WindowCall, value: Expr, share: Expr): Expr {
  const number = Number(constant(share, 'percentage'));
  if (!(number >= 0 && number <= 1)) refuse('The percentage must be between 0 and 1.');
  return castTo(window.over(call(FLOAT64, `quantile_cont(#0, ${number})`, value)));
}

const extreme = (end: 'min' | 'max'): WindowFunction => ({
  signature: 'any any',
  reads: 'frame',
  build: (window, value, key) =>
    castTo(window.over(call(value.type, `arg_${end}_null(#0, #1 $reversed)`, value, sortKey(key)))),
});

export const WINDOW_FUNCTIONS: Record<string, WindowFunction> = {
  row_number: ranking('row_number', INT32, 'place'),
  rank: ranking('rank', INT32),
  dense_rank: ranking('dense_rank', INT32),
  percent_rank: ranking('percent_rank', FLOAT64),
  cume_dist: ranking('cume_dist', FLOAT64),
  ntile: {
    signature: 'int?',
    reads: 'place',
    build: (window, count = int(1)) =>
      castTo(window.over(call(INT32, `ntile(${positive(count, 'number of buckets')})`))),
  },
  lag: neighbour('lag'),
  lead: neighbour('lead'),
  'first, first_value, any_value': edge('first_value'),
  'last, last_value': edge('last_value'),
  nth_value: {
    signature: 'any int',
    reads: 'frame',
    build: (window, value, place) =>
      window.over(
        call(
          value.type,
          `nth_value(#0, ${positive(place, 'offset')} $order${nulls(window.ignoreNulls)})`,
          value,
        ),
      ),
  },
  count: aggregate('count'),
  sum: aggregate('sum'),
  'avg, mean': aggregate('avg'),
  min: aggregate('min'),
  max: aggregate('max'),
  count_if: framed('boolean', INT64, 'count(nullif(#0, false))'),
  'bool_and, every': framed('condition', BOOL, 'bool_and(#0)'),
  'bool_or, any, some': framed('condition', BOOL, 'bool_or(#0)'),
  'stddev, stddev_samp, std': framed('double', FLOAT64, 'stddev_samp(#0)'),
  stddev_pop: framed('double', FLOAT64, 'stddev_pop(#0)'),
  'variance, var_samp': framed('double', FLOAT64, 'var_samp(#0)'),
  var_pop: framed('double', FLOAT64, 'var_pop(#0)'),
  covar_samp: framed('double double', FLOAT64, 'covar_samp(#0, #1)'),
  covar_pop: framed('double double', FLOAT64, 'covar_pop(#0, #1)'),
  median: framed('double', FLOAT64, 'median(#0)'),
  percentile: { signature: 'double number', reads: 'frame', build: percentile },
  max_by: extreme('max'),
  min_by: extreme('min'),
  'listagg, string_agg': {
    signature: 'string string?',
    reads: 'frame',
    build: (window, value, separator = literal(STRING, '')) =>
      window.over(
        call(STRING, 'string_agg(#0, #1 $order)', value, literal(STRING, constant(separator, 'separator'))),
      ),
  },
  'collect_list, array_agg': { signature: 'any', reads: 'frame', build: collect },
  collect_set: {
    signature: 'any',
    reads: 'frame',
    build: (window, value) => sharing([collect(window, value)], distinctElements),
  },
};
