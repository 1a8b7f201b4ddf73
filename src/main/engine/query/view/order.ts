import { quoteText } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import { rowidRange } from '../rowset.ts';
import { orderSql, sortKey } from './conditions.ts';
import { type Sampled, sortingSieve } from './text-sieve.ts';
import type { Kept, Resolved, Viewer } from './viewer.ts';

/*
 * A view's order is a table of its rows' places, for which only the columns that it sorts and filters by are read.
 * Either end of it is a top-N. The whole is sorted once, when a row in between is wanted.
 */

const END_SIZES = [1000, 10_000];
const END_SAMPLE = 100_000;

/** Rows are stored in the order of their places, so without a sort a scan gives them as they are wanted. */
export const orderedSql = ({ kept, sort, order }: Resolved, select = '*') =>
  `SELECT ${select} FROM (${kept}) ${sort.length > 0 ? `ORDER BY ${order}` : ''}`;

export function withWholeOrder<T>(
  viewer: Viewer,
  view: Resolved,
  signal: AbortSignal,
  work: (order: Kept) => Promise<T>,
): Promise<T> {
  const make = (making: AbortSignal) =>
    viewer.use(making, (db) => viewer.keep(db, orderedSql(view, 'place')));
  return viewer.withKept('orders', view.key, signal, make, work);
}

/** The places of `count` rows of a view of many rows, from its row `from` on. */
export function placesOf(
  viewer: Viewer,
  view: Resolved,
  { from, count }: { from: number; count: number },
  signal: AbortSignal,
): Promise<number[]> {
  const read =
    (first: number) =>
    async ({ table }: Kept) => {
      const sql = `SELECT place::DOUBLE AS place FROM ${table} WHERE ${rowidRange(from - first, count)}`;
      return (await viewer.use(signal, (db) => db.rows<{ place: number }>(sql))).map(({ place }) => place);
    };
  const { rows } = view.rowset;
  const head = END_SIZES.find((size) => from + count <= size);
  const tail = view.isFiltered ? undefined : END_SIZES.find((size) => rows - from <= size);
  const size = head ?? tail;
  if (!size || viewer.hasKept('orders', view.key)) return withWholeOrder(viewer, view, signal, read(0));

  const make = (making: AbortSignal) =>
    viewer.use(making, async (db) =>
      viewer.keep(
        db,
        `SELECT place FROM (${await topRowsSql(db, view, size, !head)}) ORDER BY ${view.order}`,
      ),
    );
  const first = head ? 0 : rows - size;
  return viewer.withKept('ends', `${view.key} ${first} ${size}`, signal, make, read(first));
}

/**
 * A sorted view's first rows, or its last ones backwards. What a row must beat to get in among a sample, it must beat among
 * all: as a filter, that bound spares most of the reading. Both ends are sampled, for files in the key's order.
 */
async function topRowsSql(db: Duck, view: Resolved, count: number, reversed: boolean): Promise<string> {
  const { rowset, kept, sort } = view;
  const first = sort[0]!;
  const top = (rows: string) =>
    `FROM (${rows}) ORDER BY ${orderSql(rowset.columns, sort, reversed)} LIMIT ${count}`;
  const key = sortKey(rowset.columns, first, reversed);
  if (key.kind === 'nested' || key.kind === 'other') return top(kept);

  const sample = [0, rowset.rows - END_SAMPLE]
    .map((from) => rowset.range(from, END_SAMPLE))
    .join(' UNION ALL ');
  const best = `${key.ascends ? 'min' : 'max'}(${key.value}, ${count})`;
  const [sampled] = await db.rows<Sampled>(`
    SELECT ${best}[${count}]::VARCHAR AS bound, min(${key.stored}) AS least, max(${key.stored}) AS most
    FROM (${view.filter(sample)}) HAVING bound IS NOT NULL`);
  if (!sampled) return top(kept);
  const beats = `${key.value} ${key.ascends ? '<=' : '>='} CAST(${quoteText(sampled.bound)} AS ${key.type})`;
  // Under an AND, DuckDB would take the sieve for the slower half and try it last.
  const within =
    key.type === 'VARCHAR'
      ? `CASE WHEN ${sortingSieve(key.stored, sampled, key.ascends)} THEN ${beats} END`
      : beats;
  return top(`FROM (${kept}) WHERE ${within}${reversed ? ` OR ${key.stored} IS NULL` : ''}`);
}
