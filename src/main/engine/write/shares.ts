import { LIMITS } from '../../../shared/limits.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { ORIGIN } from '../compile/expr.ts';
import { quoteColumn } from '../compile/quote.ts';
import type { RunContext } from '../run/run-context.ts';
import type { Manifest, Part } from './manifest.ts';
import { partitionId } from './partition-folders.ts';

export type TableShape = Pick<Manifest, 'columns' | 'partitionKeys'>;

export const keyColumns = ({ columns, partitionKeys }: TableShape) =>
  partitionKeys.map((key) => columns.find(({ name }) => name === key)!);

/** The SQL for a row's partition values, as a JSON array that `partitionId` would also give. */
export const partitionValuesSql = (shape: TableShape) =>
  `[${shape.partitionKeys.map((key) => `${quoteColumn(key)}::VARCHAR`).join(', ')}]::VARCHAR[]`;

/** The rows that one raw file has in one partition, and the stretch of the DuckDB table that holds them. */
export interface Share {
  values: Part['values'];
  rank: number | null;
  rows: number;
  first: number;
  last: number;
  /** What each row's origin is more than its rowid, where that is the same for all. */
  shift: number | null;
}

/** Counts a DuckDB table's rows by partition and file. */
export async function countShares(run: RunContext, shape: TableShape, table: string): Promise<Share[]> {
  const keys = shape.partitionKeys.map(quoteColumn);
  const { table: shares, rows } = await run.db.keep(
    `SELECT ${partitionValuesSql(shape)} AS "values", (${ORIGIN.name} >> 32)::INTEGER AS "rank",
       count(*)::DOUBLE AS "rows", min(rowid)::DOUBLE AS "first", max(rowid)::DOUBLE AS "last",
       CASE WHEN min(${ORIGIN.name} - rowid) = max(${ORIGIN.name} - rowid) THEN min(${ORIGIN.name} - rowid)::DOUBLE END AS shift
     FROM ${table} GROUP BY ${[...keys, `${ORIGIN.name} >> 32`].join(', ')}`,
  );
  const partitions =
    rows > LIMITS.partitions ? await run.db.run(`SELECT count(DISTINCT "values") FROM ${shares}`) : rows;
  if (partitions > LIMITS.partitions) throw tooManyPartitions();
  return run.db.rows<Share>(`FROM ${shares} ORDER BY "values", "rank"`);
}

export function checkPartitionLimit(parts: readonly Pick<Part, 'values'>[]): void {
  if (new Set(parts.map(({ values }) => partitionId(values))).size > LIMITS.partitions)
    throw tooManyPartitions();
}

const tooManyPartitions = () =>
  new ProblemError({
    code: 'limit',
    message: `A table can have at most ${LIMITS.partitions.toLocaleString('en')} partitions.`,
    hint: 'Partition by columns with fewer values, such as year and month.',
  });
