import { readdir, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { ProblemError, toProblem } from '../../../shared/problem.ts';
import { quotePaths } from '../compile/quote.ts';
import type { Readable } from './catalog.ts';
import type { FileSet } from './file-rowset.ts';
import { queryError } from './query-error.ts';
import { Sandbox } from './sandbox.ts';
import { describeColumns } from './selection.ts';

const PARQUET_NAME = /\.(?:parquet|parq|pq)$/i;

/** Their folders also hold files that are no longer part of the table, which only the log can tell. */
const TABLE_LOGS = { _delta_log: 'Delta Lake', '.hoodie': 'Hudi', '.metadata.json': 'Iceberg' };

const inNumberOrder = new Intl.Collator('en', { numeric: true }).compare;

/** Writers keep unfinished work under such names. */
const isSetAside = (name: string) => /^[._]/.test(name) && !name.includes('=');

async function parquetFilesIn(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  for (const [ending, format] of Object.entries(TABLE_LOGS)) {
    if (!entries.some(({ name }) => name.endsWith(ending))) continue;
    throw new ProblemError({
      code: 'not-parquet',
      message: `This folder holds a ${format} table, whose files alone would show rows that were since changed or deleted.`,
      hint: 'Export the table as plain Parquet, or open one of its files.',
    });
  }
  return entries
    .filter((entry) => entry.isFile() && PARQUET_NAME.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => !relative(folder, path).split(sep).some(isSetAside))
    .toSorted(inNumberOrder);
}

/** A Parquet file, or the Hive folder at `path`, as one table. */
export async function readFileSet(path: string, signal: AbortSignal): Promise<FileSet> {
  const found = await stat(path).catch(() => undefined);
  if (!found)
    throw new ProblemError({ code: 'not-found', message: `There is no file or folder at ${path}.` });
  const isFolder = found.isDirectory();
  const paths = isFolder ? await parquetFilesIn(path) : [path];
  if (paths.length === 0) {
    throw new ProblemError({ code: 'not-parquet', message: `The folder ${path} holds no Parquet files.` });
  }
  const scan = `read_parquet(${quotePaths(paths)}, union_by_name = true${isFolder ? '' : ', hive_partitioning = false'})`;
  const sandbox = await Sandbox.open((opened) => opened.lock(paths, signal).then(() => opened));
  try {
    return await sandbox.use(signal, async (db) => {
      const counts = await db.rows<{ path: string; rows: number }>(
        `SELECT file_name AS path, num_rows::DOUBLE AS rows FROM parquet_file_metadata(${quotePaths(paths)})`,
      );
      const rowsOf = new Map(counts.map((file) => [resolve(file.path), file.rows]));
      return {
        dir: isFolder ? path : dirname(path),
        files: paths.map((file) => ({ path: file, rows: rowsOf.get(resolve(file))! })),
        scan,
        names: (await describeColumns(db, `FROM ${scan}`)).map(({ name }) => name),
      };
    });
  } catch (error) {
    signal.throwIfAborted();
    throw new ProblemError({
      code: 'not-parquet',
      message: `${path} cannot be read as Parquet.`,
      hint: toProblem(queryError(error)).message,
    });
  } finally {
    await sandbox.close();
  }
}

export const fileAsTable = (name: string, { files, scan, names }: FileSet): Readable => ({
  table: name,
  columns: names.map((column) => ({ name: column })),
  files: () => files.map(({ path }) => path),
  sql: () => `FROM ${scan}`,
});
