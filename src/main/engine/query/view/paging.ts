import type { RowsPage } from '../../../../shared/api/viewer.ts';
import type { Duck } from '../../duck.ts';
import { writePage } from '../page.ts';
import { rowidRange } from '../rowset.ts';
import { type Selection, slot } from '../selection.ts';
import { columnNamed } from './conditions.ts';
import { orderedSql, placesOf, withWholeOrder } from './order.ts';
import type { Resolved, Viewer } from './viewer.ts';

/*
 * A plain view is read straight from its row range. A sorted or filtered one has its rows all over the files, and
 * a few hundred of them cost a whole scan, so it is read a window at a time and pages are cut from that.
 */

/** Without a sort the scan ends when the first window is full, so that one is a single page. */
const FIRST_WINDOW = { sorted: 1000, unsorted: 200 };
const WINDOW = 10_000;

/** So few rows leave most row groups unread, and do not wait for the window around them. */
const SCREENFUL = 100;

/** Up to this many rows, sorting them all for each window is as quick as keeping an order. */
const FEW_ROWS = 200_000;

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

  const [start, end] = windowFor(viewer, view, from, count);
  const make = (making: AbortSignal) => keepWindow(viewer, view, start, end - start, making);
  return viewer.withKept('windows', windowKey(view, start, end), signal, make, ({ table, rows }) => {
    const holdsLastRow = rows < end - start && (rows > 0 || start === 0);
    const total = view.isFiltered ? (holdsLastRow ? start + rows : null) : rowset.rows;
    return page(`FROM ${table} WHERE ${rowidRange(from - start, count)}`, total);
  });
}

const windowKey = (view: Resolved, start: number, end: number) => `${view.key} ${start} ${end}`;

function windowFor(viewer: Viewer, view: Resolved, from: number, count: number): [number, number] {
  const start = from - (from % WINDOW);
  const firstEnd = view.sort.length > 0 ? FIRST_WINDOW.sorted : FIRST_WINDOW.unsorted;
  const end = from + count <= firstEnd ? firstEnd : Math.ceil((from + count) / WINDOW) * WINDOW;
  const isAtHand = view.rowset.rows <= FEW_ROWS || viewer.hasKept('windows', windowKey(view, start, end));
  return isAtHand || count > SCREENFUL ? [start, end] : [from, from + count];
}

export async function prepareOrder(viewer: Viewer, view: Resolved, signal: AbortSignal): Promise<void> {
  if (!isPlain(view) && view.rowset.rows > FEW_ROWS)
    await withWholeOrder(viewer, view, signal, async () => {});
}

/** All of a view's rows in its order, with some of its columns. */
export function shownColumns(view: Resolved, names: readonly string[]): Selection {
  const columns = names.map((name) => columnNamed(view.rowset.columns, name));
  const select = columns.map(({ value }, index) => `${value} AS ${slot(index)}`).join(', ');
  return { columns, sql: `SELECT ${select} FROM (${orderedSql(view)})` };
}

async function keepWindow(viewer: Viewer, view: Resolved, from: number, count: number, signal: AbortSignal) {
  const keep = (query: string) => viewer.use(signal, (db) => viewer.keep(db, query));
  if (view.rowset.rows <= FEW_ROWS) return keep(`${orderedSql(view)} LIMIT ${count} OFFSET ${from}`);
  const isAmongFirst =
    view.sort.length === 0 && from + count <= WINDOW && !viewer.hasKept('orders', view.key);
  const places = isAmongFirst
    ? (await viewer.use(signal, (db) => firstPlaces(db, view, from + count))).slice(from)
    : await placesOf(viewer, view, { from, count }, signal);
  return keep(`
    SELECT nearby.* FROM (${view.rowset.around(places)}) AS nearby
    JOIN unnest('[${places.join(',')}]'::BIGINT[]) WITH ORDINALITY AS wanted(place, rank) USING (place) ORDER BY rank`);
}

/**
 * The places of an unsorted view's first rows. Under a LIMIT each thread scans on until it has that many rows of its
 * own, so this reads a stretch at a time, as long as the matches so far suggest.
 */
async function firstPlaces(db: Duck, view: Resolved, count: number): Promise<number[]> {
  const { rowset } = view;
  const places: number[] = [];
  for (let from = 0; from < rowset.rows && places.length < count;) {
    const missing = count - places.length;
    const stretch = Math.max(FEW_ROWS, Math.ceil((from * missing) / (places.length + 1)));
    const found = await db.rows<{ place: number }>(
      `SELECT place::DOUBLE AS place FROM (${view.filter(rowset.range(from, stretch))}) LIMIT ${missing}`,
    );
    places.push(...found.map(({ place }) => place));
    from += stretch;
  }
  return places;
}
