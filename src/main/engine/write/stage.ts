import { randomUUID } from 'node:crypto';
import { mkdirSync, renameSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { outwardList } from '../compile/emit-plan.ts';
import { ORIGIN } from '../compile/expr.ts';
import { quoteText } from '../compile/quote.ts';
import type { RunContext } from '../run/run-context.ts';
import { type Batch, between, isUnbroken, rowsOf, spanOf } from './batches.ts';
import { gathered } from './gather.ts';
import type { Manifest, Part } from './manifest.ts';
import { checkLakeFolders, dataName, originsName, stagingDir } from './table-files.ts';
import { splitOrigin } from './origins.ts';
import { partitionFolders } from './partition-folders.ts';
import { countShares, keyColumns, type Share, type TableShape } from './shares.ts';

/** DuckDB's own limit has it build, and then give up, a dictionary for every column of unique values. */
const DATA_OPTIONS = 'DICTIONARY_SIZE_LIMIT 2048';
const ORIGINS_OPTIONS = 'PARQUET_VERSION V2, DICTIONARY_SIZE_LIMIT 0';

const PART = `${HIDDEN_PREFIX}part`;

const consecutive = (origin: number, rows: number) =>
  `range AS origin FROM range(${origin}, ${origin + rows})`;

/** A partition that is all of one raw file. */
export interface Whole extends Pick<Part, 'values' | 'rows'> {
  /** For its rows without the partition keys. */
  query: string;
  /** The raw file, and the origin of its first row. */
  path: string;
  origin: number;
}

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

  /** Writes a query's rows as a file of this commit. */
  async writeFile(name: string, query: string): Promise<void> {
    await this.#copy(name, query, DATA_OPTIONS);
    await this.#flush(name);
  }

  /**
   * Writes one part for each partition in a DuckDB table of the shape's columns and ORIGIN, keeping the order of
   * its rows. `files` are the paths that the origins' ranks stand for. `known` limits it to those shares' partitions.
   */
  async writeParts(
    shape: TableShape,
    writer: string,
    given: string,
    files: readonly string[],
    known?: Share[],
  ): Promise<Part[]> {
    const run = this.#run;
    const folderOf = this.#foldersFor(shape);
    const shares = known ?? (await countShares(run, shape, given));
    // Folders are claimed in the order of their values, whatever order the rows are in.
    for (const { values } of shares) folderOf(values);
    const { table, batches } = await gathered(run, shape, given, shares);

    let written = 0;
    const writeBatch = async (batch: Batch) => {
      await this.#writeBatch(shape, table, batch);
      run.progress({ stage: 'Writing', fraction: ++written / batches.length });
      return Promise.all(
        batch.partitions.map(async ({ id, values, rows, shares: own }) => {
          const traced = own.flatMap((share) =>
            share.rank === null ? [] : [{ rank: share.rank, path: files[share.rank]!, rows: share.rows }],
          );
          const bytes = await this.#flush(dataName({ id }));
          return {
            id,
            path: `${folderOf(values)}${writer}.parquet`,
            writer,
            values,
            rows,
            bytes,
            files: traced,
          };
        }),
      );
    };
    const writeAll = async () => (await Promise.all(batches.map(writeBatch))).flat();
    const quarter = spanOf(batches).rows / 4;
    return quarter > 0 && batches.every(({ rows }) => rows < quarter) ? run.db.apart(writeAll) : writeAll();
  }

  /** Writes each query's rows, which are consecutive lines of one raw file, as a part. Throws if any are missing. */
  writeWholes(shape: TableShape, writer: string, wholes: Whole[]): Promise<Part[]> {
    const folderOf = this.#foldersFor(shape);
    const limit = pLimit({ concurrency: availableParallelism() + 2, rejectOnClear: true });
    let written = 0;
    const write = async ({ values, query, origin, rows, path }: Whole): Promise<Part> => {
      const id = randomUUID();
      if ((await this.#copy(dataName({ id }), query, DATA_OPTIONS)) !== rows)
        throw new Error(`${path} has other rows than lines.`);
      await this.#copy(originsName({ id }), `SELECT ${consecutive(origin, rows)}`, ORIGINS_OPTIONS);
      this.#run.progress({ stage: 'Writing', fraction: ++written / wholes.length });
      const files = [{ rank: splitOrigin(origin).rank, path, rows }];
      return {
        id,
        path: `${folderOf(values)}${writer}.parquet`,
        writer,
        values,
        rows,
        bytes: await this.#flush(dataName({ id })),
        files,
      };
    };
    return this.#run.db.apart(async () => {
      const writes = wholes.map((whole) => limit(write, whole));
      try {
        return await Promise.all(writes);
      } finally {
        limit.clearQueue();
        await Promise.allSettled(writes);
      }
    });
  }

  #foldersFor(shape: TableShape) {
    checkLakeFolders(this.#run.lake, shape.partitionKeys);
    const sameKeys = String(this.#previous?.partitionKeys) === String(shape.partitionKeys);
    return (this.#folderOf ??= partitionFolders(keyColumns(shape), sameKeys ? this.#previous!.parts : []));
  }

  async #writeBatch(shape: TableShape, table: string, batch: Batch): Promise<void> {
    const keys = keyColumns(shape);
    const payload = outwardList(shape.columns.filter((column) => !keys.includes(column)));
    const origin = `${ORIGIN.name} AS origin`;
    const [first, ...others] = batch.partitions as [Batch['partitions'][number]];

    if (others.length === 0) {
      const from = `FROM ${table} WHERE ${rowsOf(first, keys)}`;
      // Consecutive lines of one file need no second scan.
      const shift = first.shares.length === 1 && isUnbroken(first) ? first.shares[0]!.shift : null;
      const origins = shift === null ? `${origin} ${from}` : consecutive(first.first + shift, first.rows);
      await Promise.all([
        this.#copy(dataName(first), `SELECT ${payload} ${from}`, DATA_OPTIONS),
        this.#copy(originsName(first), `SELECT ${origins}`, ORIGINS_OPTIONS),
      ]);
      return;
    }

    const cases = batch.partitions.map((partition, index) => `WHEN ${rowsOf(partition, keys)} THEN ${index}`);
    const split = async (list: string, nameOf: typeof dataName, options: string) => {
      const folder = `${nameOf(first)}.split`;
      const query = `SELECT ${list}, CASE ${cases.join(' ')} END AS ${PART} FROM ${table} WHERE ${between(batch)} AND ${PART} IS NOT NULL ORDER BY ${table}.rowid`;
      await this.#copy(folder, query, `${options}, PARTITION_BY ${PART}`);
      batch.partitions.forEach((partition, index) =>
        renameSync(
          join(this.dir, folder, `${PART}=${index}`, 'data_0.parquet'),
          join(this.dir, nameOf(partition)),
        ),
      );
    };
    await Promise.all([split(payload, dataName, DATA_OPTIONS), split(origin, originsName, ORIGINS_OPTIONS)]);
  }

  async #copy(name: string, query: string, options: string): Promise<number> {
    mkdirSync(this.dir, { recursive: true });
    return this.#run.db.run(
      `COPY (${query}) TO ${quoteText(join(this.dir, name))} (FORMAT parquet, ${options})`,
    );
  }

  /** Sees a file safely onto the disk, and gives its size. */
  async #flush(name: string): Promise<number> {
    await using file = await open(join(this.dir, name), 'r+');
    await file.datasync();
    return (await file.stat()).size;
  }
}
