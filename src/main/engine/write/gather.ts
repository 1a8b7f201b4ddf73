import { columnList } from '../compile/emit-plan.ts';
import { ORIGIN } from '../compile/expr.ts';
import type { RunContext } from '../run/run-context.ts';
import { type Batch, batchesOf, spanOf } from './batches.ts';
import { partitionId } from './partition-folders.ts';
import { countShares, keyColumns, type Share, type TableShape } from './shares.ts';

/** Sorting a table costs about as much as this many scans of it, or this many scans of its partition keys alone. */
const MOST_SCANS = 16;
const MOST_KEY_SCANS = 256;
/** Where none of these many rows has a partition's keys, DuckDB reads none of their other columns. */
const ROW_GROUP_ROWS = 122_880;

async function isScattered({ db }: RunContext, shape: TableShape, table: string, batches: Batch[]) {
  const rows = Math.max(spanOf(batches).rows, 100_000);
  const spanned = batches.reduce((sum, { first, last }) => sum + last - first + 1, 0);
  if (spanned <= MOST_SCANS * rows) return false;
  if (spanned > MOST_KEY_SCANS * rows || batches.some(({ partitions }) => partitions.length > 1)) return true;
  const groups = await db.run(
    `SELECT count(*) FROM (SELECT DISTINCT rowid // ${ROW_GROUP_ROWS}, ${columnList(keyColumns(shape))} FROM ${table})`,
  );
  return groups * ROW_GROUP_ROWS > MOST_SCANS * rows;
}

/** The batches to write from a table: from itself, or from a sorted copy where its partitions' rows lie all over it. */
export async function gathered(
  run: RunContext,
  shape: TableShape,
  table: string,
  shares: Share[],
): Promise<{ table: string; batches: Batch[] }> {
  const batches = batchesOf(shares);
  if (!(await isScattered(run, shape, table, batches))) return { table, batches };
  const sorted = await run.db.keep(
    `SELECT ${columnList([...shape.columns, ORIGIN])} FROM ${table} ORDER BY ${columnList(keyColumns(shape))}, rowid`,
  );
  const wanted = new Set(shares.map(({ values }) => partitionId(values)));
  const moved = await countShares(run, shape, sorted.table);
  return {
    table: sorted.table,
    batches: batchesOf(moved.filter(({ values }) => wanted.has(partitionId(values)))),
  };
}
