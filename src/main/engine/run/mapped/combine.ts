import { findColumn } from '../../compile/data-type.ts';
import { columnList, inwardList } from '../../compile/emit-plan.ts';
import { column, ORIGIN } from '../../compile/expr.ts';
import { withoutFiles } from '../../read/hold.ts';
import { deleteDuplicates } from '../../write/duplicates.ts';
import type { Manifest, Part } from '../../write/manifest.ts';
import { tracedSql } from '../../write/origins.ts';
import { partitionId } from '../../write/partition-folders.ts';
import { countShares, type Share } from '../../write/shares.ts';
import { partsScan } from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import type { Changes } from './changes.ts';
import type { MappingJob } from './job.ts';
import { type Loss, lossesAmong } from './lost-rows.ts';

/** A DuckDB table of rows in ingest order, and its count by partition and file. */
export interface Counted {
  table: string;
  shares: Share[];
}

export interface Combined extends Counted {
  /** The stored parts that the table's rows stand in for. `shares` covers only the partitions that differ. */
  replaced: Part[];
  losses: Loss[];
}

/** Puts newly evaluated rows together with the stored rows that they can affect, and removes duplicates. */
export async function combine(
  run: RunContext,
  job: MappingJob,
  previous: Manifest | undefined,
  changes: Changes,
  evaluated: Counted,
  paths: string[],
): Promise<Combined> {
  const opened = previous ? await partsToOpen(run, job, previous, changes, evaluated) : [];
  let { table, shares } = evaluated;
  if (previous && opened.length > 0) {
    const ranks = new Map(
      paths.flatMap((path, rank) => (path in changes.standing ? [[path, rank] as const] : [])),
    );
    const list = columnList([...job.shape.columns, ORIGIN]);
    ({ table } = await run.db.keep(
      `SELECT ${list} FROM (${tracedSql(run.lake, previous, opened, (path) => ranks.get(path))})
       WHERE ${ORIGIN.name} IS NOT NULL AND ${withoutFiles(changes.spare)}
       UNION ALL SELECT ${list} FROM ${table} ORDER BY ${ORIGIN.name}`,
    ));
  }
  let losses: Loss[] = [];
  const dropped = await dedupMapped(run, job, table, async (suspects) => {
    if (!job.dedupIsLocal) losses = await lossesAmong(run.db, suspects, job.dedupKeys);
  });
  if (dropped > 0 || table !== evaluated.table) shares = await countShares(run, job.shape, table);

  const byPartition = Map.groupBy(shares, ({ values }) => partitionId(values));
  const spare = new Set(
    job.dedupIsLocal || changes.fresh.length === 0 ? [] : changes.spare.map(({ path }) => path),
  );
  // Where a file had lost rows, one may have come back while a new file took another.
  const mayDiffer = (path: string, values: Part['values'], rows: number) =>
    changes.gone.has(path) || (spare.has(path) && changes.standing[path]!.rows[partitionId(values)]! > rows);
  const replaced = opened.filter(({ values, files }) => {
    const now = byPartition.get(partitionId(values)) ?? [];
    const same =
      now.length === files.length &&
      files.every(
        ({ path, rows }, index) =>
          !mayDiffer(path, values, rows) && paths[now[index]!.rank!] === path && now[index]!.rows === rows,
      );
    if (same) byPartition.delete(partitionId(values));
    return !same;
  });
  return { table, shares: [...byPartition.values()].flat(), replaced, losses };
}

async function partsToOpen(
  run: RunContext,
  job: MappingJob,
  previous: Manifest,
  changes: Changes,
  evaluated: Counted,
): Promise<Part[]> {
  const touched = new Set(evaluated.shares.map(({ values }) => partitionId(values)));
  const isTouched = ({ values, files }: Part) =>
    touched.has(partitionId(values)) || files.some(({ path }) => changes.gone.has(path));
  const others = changes.parts.filter((part) => !isTouched(part));
  if (job.dedupKeys.length === 0 || job.dedupIsLocal || others.length === 0 || touched.size === 0)
    return changes.parts.filter(isTouched);

  // Such a column hides DuckDB's own, so there is no asking which parts hold a key.
  if (findColumn(previous.columns, 'file_index')) return changes.parts;
  const key = `hash(${columnList(job.dedupKeys)})`;
  const holding = await run.db.rows<{ index: number }>(
    `SELECT DISTINCT file_index::INTEGER AS "index" FROM (SELECT ${inwardList(job.dedupKeys)}, file_index FROM ${partsScan(run.lake, previous, others)})
     WHERE ${key} IN (SELECT ${key} FROM ${evaluated.table})`,
  );
  return [...changes.parts.filter(isTouched), ...holding.map(({ index }) => others[index]!)];
}

/** Keeps the first row in ingest order for each value of the dedup keys, and counts the others. */
export const dedupMapped = async (
  { db }: RunContext,
  { dedupKeys }: MappingJob,
  table: string,
  inspect?: (suspects: string) => Promise<void>,
) => (dedupKeys.length > 0 ? deleteDuplicates(db, table, dedupKeys, [{ expr: column(ORIGIN) }], inspect) : 0);
