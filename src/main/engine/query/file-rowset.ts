import { outwardList } from '../compile/emit-plan.ts';
import { quoteText } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import { originsPath, emptySql, partPath, partsScan, tableDir } from '../write/table-files.ts';
import type { Manifest } from '../write/manifest.ts';
import { keptRowset, type OpenRowset, type Rowset, spanOf } from './rowset.ts';
import { Sandbox } from './sandbox.ts';
import { describeColumns, slot, slots } from './selection.ts';

/** More scattered rows than this leave hardly a row group unread. */
const MOST_PICKED = 100;

/** Parquet files that are read as one table. */
export interface FileSet {
  dir: string;
  files: { path: string; rows: number }[];
  /** What a query selects from to read them all, in order. */
  scan: string;
  /** The columns in the order in which to show them. */
  names: string[];
  /** The files that say where each row came from. */
  origins?: string[];
}

export const tableFiles = (lake: string, manifest: Manifest): FileSet => ({
  dir: tableDir(lake, manifest),
  files: manifest.parts.map((part) => ({ path: partPath(lake, manifest, part), rows: part.rows })),
  scan:
    manifest.parts.length > 0
      ? partsScan(lake, manifest, manifest.parts)
      : `(SELECT ${outwardList(manifest.columns)} FROM (${emptySql(manifest.columns)}))`,
  names: manifest.columns.map(({ name }) => name),
  origins: manifest.parts.map((part) => originsPath(lake, manifest, part)),
});

/** The file that holds the row at `place`, by its index, and the row's number within it. */
export function locateRow(files: readonly { rows: number }[], place: number) {
  let row = place;
  for (const [index, { rows }] of files.entries()) {
    if (row < rows) return { index, row };
    row -= rows;
  }
  return undefined;
}

export function openFiles(set: FileSet, signal: AbortSignal): Promise<OpenRowset> {
  return Sandbox.open(async (sandbox) => {
    await sandbox.lock([...set.files.map(({ path }) => path), ...(set.origins ?? [])], signal);
    const rowset = await sandbox.use(signal, async (db) => {
      if (set.files.length > 0) return scannedRowset(db, set);
      await db.run(`CREATE TABLE nothing_yet AS FROM ${set.scan}`);
      return keptRowset(db, 'nothing_yet', 0);
    });
    return { ...rowset, sandbox };
  });
}

async function scannedRowset(db: Duck, { files, scan, names }: FileSet): Promise<Rowset> {
  const stored = await describeColumns(db, `FROM ${scan}`);
  const order = names.map((name) => stored.findIndex((column) => column.name === name));
  const columns = order.map((index) => stored[index]!);
  let rows = 0;
  const starts = files.map((file) => (rows += file.rows) - file.rows);
  // A filter on a partition key drops files and numbers the rest anew, so a place has to go by the file's name.
  const position = `enum_code(filename::ENUM(${files.map(({ path }) => quoteText(path)).join(', ')}))::BIGINT + 1`;
  await db.run(`
    CREATE VIEW scanned(${slots(columns)}, place, file, file_row) AS
    SELECT ${order.map(slot).join(', ')},
      ('[${starts.join(',')}]'::BIGINT[])[${position}] + file_row_number, file_index, file_row_number
    FROM ${scan} AS stored(${slots(stored)})`);
  const sql = `SELECT ${slots(columns)}, place FROM scanned`;

  // Only conditions on the file and on the row within it let DuckDB pass over files and row groups.
  function range(from: number, count: number): string {
    const first = locateRow(files, from);
    const last = locateRow(files, Math.min(from + count, rows) - 1);
    if (!first || !last || count === 0) return `${sql} WHERE false`;
    const stretches =
      first.index === last.index
        ? [`file = ${first.index} AND file_row BETWEEN ${first.row} AND ${last.row}`]
        : [
            `file = ${first.index} AND file_row >= ${first.row}`,
            `file > ${first.index} AND file < ${last.index}`,
            `file = ${last.index} AND file_row <= ${last.row}`,
          ];
    return stretches.map((stretch) => `${sql} WHERE ${stretch}`).join(' UNION ALL ');
  }

  function around(places: readonly number[]): string {
    if (places.length === 0 || places.length > MOST_PICKED) return range(...spanOf(places));
    const byFile = Map.groupBy(
      places.map((place) => locateRow(files, place)!),
      ({ index }) => index,
    );
    return [...byFile]
      .map(
        ([file, picked]) =>
          `${sql} WHERE file = ${file} AND file_row IN (${picked.map(({ row }) => row).join(', ')})`,
      )
      .join(' UNION ALL ');
  }
  return { columns, rows, sql, range, around };
}
