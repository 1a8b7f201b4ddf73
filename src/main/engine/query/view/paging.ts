import type { RowsPage } from '../../../../shared/api/viewer.ts';
import { quoteText } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import { writePage } from '../page.ts';
import { rowidRange, type Rowset } from '../rowset.ts';
import { type Selection, slot } from '../selection.ts';
import { columnNamed, orderSql, sortKey } from './conditions.ts';
import type { Kept, Resolved, Viewer } from './viewer.ts';

/*
 * A plain view is read straight from its row range. A sorted or filtered one costs a scan however few rows are
 * wanted, so it is read a window at a time and pages are cut from that. A window at either end is a top-N; one
 * in between is looked up in the view's order, a table of every row's place, which is sorted once.
 */

/** Without a sort the scan ends when the first window is full, so that one is a single page. */
const FIRST_WINDOW = { sorted: 1000, unsorted: 200 };
const WINDOW = 10_000;

/** Up to this many rows, sorting them all for each window is as quick as keeping an order. */
const FEW_ROWS = 200_000;
const END_SAMPLE = FEW_ROWS / 2;

const isPlain = ({ isFiltered, sort }: Resolved) => !isFiltered && sort.length === 0;

export async function readRows(
  viewer: Viewer,
  view: Resolved,
  { from, count }: { from: number; count: number },
  signal: AbortSignal,
): Promise<RowsPage> {
  const { rowset } = view;
  const page = (sql: string, total: number | null) =>
    viewer.use(signal, async (db) => {
      const { table } = await db.keep(sql);
      const [rows, places] = await Promise.all([
        writePage(db, { columns: rowset.columns, sql: `FROM ${table}` }, viewer.source.sandbox.dir),
        db.rows<{ place: number }>(`SELECT place::DOUBLE AS place FROM ${table}`),
      ]);
      const { columns: sourceColumns, rows: sourceRows } = viewer.source;
      return { ...rows, places: places.map(({ place }) => place), total, sourceColumns, sourceRows };
    });
  if (isPlain(view)) return page(`FROM (${rowset.range(from, count)}) ORDER BY place`, rowset.rows);

  const start = from - (from % WINDOW);
  const firstEnd = view.sort.length > 0 ? FIRST_WINDOW.sorted : FIRST_WINDOW.unsorted;
  const end = from + count <= firstEnd ? firstEnd : Math.ceil((from + count) / WINDOW) * WINDOW;
  const make = (making: AbortSignal) => keepWindow(viewer, view, start, end - start, making);
  return viewer.withKept('windows', `${view.key} ${start} ${end}`, signal, make, ({ table, rows }) => {
    const holdsLastRow = rows < end - start && (rows > 0 || start === 0);
    const total = view.isFiltered ? (holdsLastRow ? start + rows : null) : rowset.rows;
    return page(`FROM ${table} WHERE ${rowidRange(from - start, count)}`, total);
  });
}

export async function prepareOrder(viewer: Viewer, view: Resolved, signal: AbortSignal): Promise<void> {
  if (!isPlain(view) && view.rowset.rows > FEW_ROWS) await withOrder(viewer, view, signal, async () => {});
}

/** All of a view's rows in its order, with some of its columns. */
export function shownColumns(view: Resolved, names: readonly string[]): Selection {
  const columns = names.map((name) => columnNamed(view.rowset.columns, name));
  const select = columns.map(({ value }, index) => `${value} AS ${slot(index)}`).join(', ');
  return { columns, sql: `SELECT ${select} FROM (${orderedSql(view)})` };
}

/** Rows are stored in the order of their places, so without a sort a scan can stop as soon as it has enough. */
const orderedSql = ({ kept, sort, order }: Resolved, select = '*') =>
  `SELECT ${select} FROM (${kept}) ${sort.length > 0 ? `ORDER BY ${order}` : ''}`;

function withOrder<T>(
  viewer: Viewer,
  view: Resolved,
  signal: AbortSignal,
  work: (order: Kept) => Promise<T>,
) {
  const make = (making: AbortSignal) =>
    viewer.use(making, (db) => viewer.keep(db, orderedSql(view, 'place')));
  return viewer.withKept('orders', view.key, signal, make, work);
}

function keepWindow(viewer: Viewer, view: Resolved, start: number, size: number, signal: AbortSignal) {
  const keep = (query: (db: Duck) => string | Promise<string>) =>
    viewer.use(signal, async (db) => viewer.keep(db, await query(db)));
  const rowsLeft = Math.max(0, view.rowset.rows - start);

  if (view.rowset.rows <= FEW_ROWS) return keep(() => `${orderedSql(view)} LIMIT ${size} OFFSET ${start}`);
  if (start === 0) return keep((db) => topRowsSql(db, view, size, false));
  if (!view.isFiltered && rowsLeft > 0 && rowsLeft <= size) {
    return keep(async (db) => `FROM (${await topRowsSql(db, view, rowsLeft, true)}) ORDER BY ${view.order}`);
  }
  return withOrder(viewer, view, signal, ({ table }) =>
    keep((db) =>
      rowsAtSql(
        db,
        view.rowset,
        `(SELECT place, rowid AS rank FROM ${table} WHERE ${rowidRange(start, size)})`,
      ),
    ),
  );
}

/**
 * A view's first rows, or its last ones backwards. What a row must beat to get in among a sample, it must beat among
 * all: as a filter, that bound spares most of the reading. Both ends are sampled, for files in the key's order.
 */
async function topRowsSql(db: Duck, view: Resolved, count: number, reversed: boolean): Promise<string> {
  const { rowset, kept, sort } = view;
  const [first] = sort;
  if (!first) return `${kept} LIMIT ${count}`;
  const top = (rows: string) =>
    `FROM (${rows}) ORDER BY ${orderSql(rowset.columns, sort, reversed)} LIMIT ${count}`;
  const key = sortKey(rowset.columns, first, reversed);
  if (key.kind === 'nested' || key.kind === 'other') return top(kept);

  const sample = [0, rowset.rows - END_SAMPLE]
    .map((from) => rowset.range(from, END_SAMPLE))
    .join(' UNION ALL ');
  const [last] = await db.rows<{ bound: string | null }>(`
    SELECT bound::VARCHAR AS bound FROM (
      SELECT ${key.value} AS bound FROM (${view.filter(sample)}) ORDER BY 1 ${key.order} LIMIT 1 OFFSET ${count - 1})`);
  if (last?.bound == null) return top(kept);
  const within = `${key.value} ${key.ascends ? '<=' : '>='} CAST(${quoteText(last.bound)} AS ${key.type})`;
  return top(`FROM (${kept}) WHERE ${within}${reversed ? ` OR ${key.value} IS NULL` : ''}`);
}

/** The rows at some places, by rank, read from the range that they span. */
async function rowsAtSql(db: Duck, rowset: Rowset, places: string): Promise<string> {
  const [span] = await db.rows<{ first: number; rows: number }>(`
    SELECT coalesce(min(place), 0)::DOUBLE AS first, coalesce(max(place) - min(place) + 1, 0)::DOUBLE AS rows
    FROM ${places}`);
  return `SELECT spanned.* FROM (${rowset.range(span!.first, span!.rows)}) AS spanned
    JOIN ${places} USING (place) ORDER BY rank`;
}
