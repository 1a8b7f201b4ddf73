import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { LIMITS } from '../../../shared/limits.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { type Column, sqlType } from '../compile/data-type.ts';
import { columnList } from '../compile/emit-plan.ts';
import { ORIGIN } from '../compile/expr.ts';
import { quoteName, quoteText } from '../compile/quote.ts';
import type { RunContext } from '../run/run-context.ts';
import type { Manifest, Part } from './manifest.ts';
import { partitionFolders, partitionId } from './partition-folders.ts';
import { checkLakeFolders, dataName, originsName, stagingDir } from './table-files.ts';

export type TableShape = Pick<Manifest, 'columns' | 'partitionKeys'>;

export const keyColumns = ({ columns, partitionKeys }: TableShape) =>
  partitionKeys.map((key) => columns.find(({ name }) => name === key)!);

/** The SQL for a row's partition values, as a JSON array that `partitionId` would also give. */
export const partitionValuesSql = (shape: TableShape) =>
  `[${shape.partitionKeys.map((key) => `${quoteName(key)}::VARCHAR`).join(', ')}]::VARCHAR[]`;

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
  const keys = shape.partitionKeys.map(quoteName);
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

export function checkPartitionLimit(parts: readonly Part[]): void {
  if (new Set(parts.map(({ values }) => partitionId(values))).size > LIMITS.partitions)
    throw tooManyPartitions();
}

const tooManyPartitions = () =>
  new ProblemError({
    code: 'limit',
    message: `A table can have at most ${LIMITS.partitions.toLocaleString('en')} partitions.`,
    hint: 'Partition by columns with fewer values, such as year and month.',
  });

/** When writing each partition would scan the table more times than this in all, it is sorted first. */
const MOST_SCANS = 8;

/** DuckDB's own limit has it build, and then give up, a dictionary for every column of unique values. */
const LARGEST_DICTIONARY = 2048;

/** The new files of one commit, written where no reader looks. */
export class Staging {
  readonly commit = randomUUID();
  readonly dir: string;
  readonly #run: RunContext;
  readonly #previous: Manifest | undefined;
  #folderOf: ReturnType<typeof partitionFolders> | undefined;

  constructor(run: RunContext, previous: Manifest | undefined) {
    this.dir = stagingDir(run.lake, this.commit);
    this.#run = run;
    this.#previous = previous;
  }

  /** Writes a query's rows as a file of this commit, safely on disk, and gives its size. */
  async writeFile(name: string, query: string): Promise<number> {
    await this.#copy(name, query, `, DICTIONARY_SIZE_LIMIT ${LARGEST_DICTIONARY}`);
    await using file = await open(join(this.dir, name), 'r+');
    await file.datasync();
    return (await file.stat()).size;
  }

  /**
   * Writes one part for each partition in a DuckDB table of the shape's columns and ORIGIN, keeping the order of
   * its rows. `files` are the paths that the origins' ranks stand for.
   */
  async writeParts(
    shape: TableShape,
    writer: string,
    table: string,
    files: readonly string[],
    known?: Share[],
  ): Promise<Part[]> {
    const run = this.#run;
    checkLakeFolders(run.lake, shape.partitionKeys);
    const sameKeys = String(this.#previous?.partitionKeys) === String(shape.partitionKeys);
    this.#folderOf ??= partitionFolders(keyColumns(shape), sameKeys ? this.#previous!.parts : []);
    const shares = known ?? (await countShares(run, shape, table));
    const partitions = [...Map.groupBy(shares, (share) => partitionId(share.values)).values()].map(summarise);
    const rows = partitions.reduce((sum, partition) => sum + partition.rows, 0);
    const scanned = partitions.reduce((sum, { first, last }) => sum + last - first + 1, 0);
    if (scanned > MOST_SCANS * Math.max(rows, 100_000)) {
      const keys = shape.partitionKeys.map(quoteName).join(', ');
      const wanted = new Set(partitions.map(({ values }) => partitionId(values)));
      const sorted = (
        await run.db.keep(
          `SELECT ${columnList([...shape.columns, ORIGIN])} FROM ${table} ORDER BY ${keys}, rowid`,
        )
      ).table;
      const moved = await countShares(run, shape, sorted);
      return this.writeParts(
        shape,
        writer,
        sorted,
        files,
        moved.filter(({ values }) => wanted.has(partitionId(values))),
      );
    }

    let written = 0;
    const writeAll = () =>
      Promise.all(
        partitions.map(async (partition) => {
          const part = await this.#writePart(shape, writer, table, files, partition);
          run.progress({ stage: 'Writing', fraction: ++written / partitions.length });
          return part;
        }),
      );
    return partitions.every((partition) => partition.rows < rows / 4) && rows > 0
      ? run.db.apart(writeAll)
      : writeAll();
  }

  async #writePart(
    shape: TableShape,
    writer: string,
    table: string,
    files: readonly string[],
    { values, rows, first, last, shares }: ReturnType<typeof summarise>,
  ): Promise<Part> {
    const id = randomUUID();
    const path = `${this.#folderOf!(values)}${writer}.parquet`;
    const keys = keyColumns(shape);
    const conditions = [`rowid BETWEEN ${first} AND ${last}`];
    if (last - first + 1 > rows)
      conditions.push(...keys.map((key, index) => hasValue(key, values[index] ?? null)));
    const from = `FROM ${table} WHERE ${conditions.join(' AND ')}`;
    const shift = shares.length === 1 && last - first + 1 === rows ? shares[0]!.shift : null;
    const payload = shape.columns.filter((column) => !keys.includes(column));
    const [bytes] = await Promise.all([
      this.writeFile(dataName({ id }), `SELECT ${columnList(payload)} ${from}`),
      this.#copy(
        originsName({ id }),
        // Consecutive lines of one file need no second scan.
        shift === null
          ? `SELECT ${ORIGIN.name} AS origin ${from}`
          : `SELECT range AS origin FROM range(${first + shift}, ${last + shift + 1})`,
        ', PARQUET_VERSION V2, DICTIONARY_SIZE_LIMIT 0',
      ),
    ]);
    const traced = shares.flatMap(({ rank, rows }) =>
      rank === null ? [] : [{ rank, path: files[rank]!, rows }],
    );
    return { id, path, writer, values, rows, bytes, files: traced };
  }

  async #copy(name: string, query: string, options = ''): Promise<number> {
    mkdirSync(this.dir, { recursive: true });
    return this.#run.db.run(
      `COPY (${query}) TO ${quoteText(join(this.dir, name))} (FORMAT parquet${options})`,
    );
  }
}

function summarise(shares: Share[]) {
  return {
    shares,
    values: shares[0]!.values,
    rows: shares.reduce((sum, share) => sum + share.rows, 0),
    first: shares.reduce((least, share) => Math.min(least, share.first), Infinity),
    last: shares.reduce((most, share) => Math.max(most, share.last), 0),
  };
}

const hasValue = ({ name, type }: Column, value: string | null) =>
  `${quoteName(name)} ${value === null ? 'IS NULL' : `= ${quoteText(value)}::${sqlType(type)}`}`;
