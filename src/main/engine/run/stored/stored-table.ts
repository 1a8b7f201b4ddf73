import { randomUUID } from 'node:crypto';
import { ProblemError } from '../../../../shared/problem.ts';
import type { Counts } from '../../../../shared/run.ts';
import { namesOf } from '../../compile/config-problem.ts';
import { type Column, findColumn, sameType, STRING } from '../../compile/data-type.ts';
import { emitPlan } from '../../compile/emit-plan.ts';
import { scan } from '../../compile/plan.ts';
import { quoteColumn } from '../../compile/quote.ts';
import { conformed } from '../../compile/steps/stack.ts';
import { checkStorable } from '../../compile/storable.ts';
import { digest } from '../../lake/digest.ts';
import { lakePath } from '../../lake/paths.ts';
import { commitTable } from '../../write/commit.ts';
import { type Attachment, type Manifest, type Part, readManifest, rowCount } from '../../write/manifest.ts';
import { inPartitionOrder, partitionId } from '../../write/partition-folders.ts';
import { checkPartitionLimit, countShares, type Share, type TableShape } from '../../write/shares.ts';
import { Staging } from '../../write/stage.ts';
import {
  damagedParts,
  dataName,
  parquetFilesIn,
  partPath,
  tableDir,
  tableSql,
} from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import { append, merge, type Met, overwrite } from './modes.ts';
import type { OriginFiles } from './origin-files.ts';
import { setSameAside } from './same-parts.ts';
import {
  checkKeysStored,
  grownColumns,
  holdsAll,
  storable,
  widenedValue,
  withoutRounding,
} from './table-shape.ts';

/** New rows, and how they meet a stored table. */
export interface StoredWrite {
  /** Only the parts of this name are met: a table's promotions share theirs, and each import has its own. */
  owner: string;
  /** A DuckDB table of `columns` and ORIGIN, in the order to store. For a merge its keys are unique and not null. */
  rows: string;
  columns: Column[];
  /** `replace` overwrites all of the owner's partitions, and `overwrite_partition` those that have new rows. */
  mode: 'merge' | 'append' | 'overwrite_partition' | 'replace';
  keys?: readonly string[] | null;
  updateColumns?: readonly string[] | null;
  /** If not given, the table keeps those that it has. */
  partitionKeys?: readonly string[] | null;
  /** Columns that never by themselves make a row count as changed. */
  volatile?: ReadonlySet<string>;
  /** A column may take a wider type, where otherwise a changed type is an error. */
  widen?: boolean;
}

/** A DuckDB table of new rows with its count, and the stored parts that they may affect. */
interface Encounter {
  incoming: string;
  shares: Share[];
  opened: Part[];
  /** The table changes its columns or partition keys. */
  reshaped: boolean;
  withOthers: boolean;
}

/** One commit to a table that runs add to. Call `write` at most once, then `commit`. */
export class StoredTable<State> {
  readonly previous: Manifest<State> | undefined;
  readonly #run: RunContext;
  readonly #table: string;
  readonly #files: OriginFiles;
  readonly #staging: Staging;
  readonly #attachments: Record<string, Attachment>;
  #shape: TableShape | undefined;
  #parts: Part[];

  constructor(run: RunContext, table: string, files: OriginFiles) {
    const found = readManifest<State>(run.lake, run.slug, table);
    // A mapped table of this name can be built again, so it simply gives way.
    this.previous = found?.kind === 'stored' ? found : undefined;
    this.#run = run;
    this.#table = table;
    this.#files = files;
    this.#staging = new Staging(run, found);
    this.#attachments = { ...this.previous?.attachments };
    this.#shape = this.previous && {
      columns: this.previous.columns,
      partitionKeys: this.previous.partitionKeys,
    };
    this.#parts = this.previous?.parts ?? [];
    if (!found && parquetFilesIn(tableDir(run.lake, { slug: run.slug, table })).length > 0) {
      throw new ProblemError({
        code: 'damaged-record',
        message: `The folder of ${table} has Parquet files that Tarn has no record of, and writing would replace them.`,
        hint: 'Bring records/ back from a backup, or move the folder away.',
      });
    }
  }

  async write(write: StoredWrite): Promise<Partial<Counts>> {
    const own = ({ writer }: Part) => writer === write.owner;
    checkStorable(write.columns);
    this.#dropDamaged(write);
    if (write.mode === 'merge' && !write.widen && this.#parts.length > 0)
      checkKeysStored(this.#table, this.#shape!.columns, write.keys ?? []);
    const shape = this.#shapeFor(write, await this.#untyped(write.columns));
    if (write.widen) shape.columns = await this.#withoutRounding(shape.columns, write);
    const reshaped = this.#parts.length > 0 && digest(shape) !== digest(this.#shape);
    this.#shape = shape;

    const fits = shape.columns.every(({ name, type }) =>
      write.columns.some((one) => one.name === name && sameType(one.type, type)),
    );
    const incoming = fits ? write.rows : await this.#keepConformed(write.columns, `FROM ${write.rows}`);
    const shares = await countShares(this.#run, shape, incoming);
    const touched = new Set(shares.map(({ values }) => partitionId(values)));
    const keys = this.#columnsOf(write.keys ?? []);
    const anywhere =
      write.mode === 'replace' ||
      shape.partitionKeys.length === 0 ||
      (write.mode === 'merge' && !shape.partitionKeys.every((key) => findColumn(keys, key)));
    const opened = this.#parts.filter(
      (part) => own(part) && (reshaped || anywhere || touched.has(partitionId(part.values))),
    );

    const met: Met =
      opened.length > 0
        ? await this.#meet(write, { incoming, shares, opened, reshaped, withOthers: reshaped && !anywhere })
        : {
            table: incoming,
            changed: shares.map(({ values }) => values),
            counts: { rows_inserted: rowCount(shares) },
          };

    const changed = new Set(met.changed.map(partitionId));
    const rewritten = ({ values }: { values: Part['values'] }) =>
      reshaped || changed.has(partitionId(values));
    const now =
      met.table === incoming && opened.length === 0 ? shares : await countShares(this.#run, shape, met.table);
    const staged = await this.#staging.writeParts(
      shape,
      write.owner,
      met.table,
      this.#files.paths,
      now.filter(rewritten),
    );
    // All files of a table have the same columns, so that outside readers need no help.
    for (const [writer, parts] of reshaped
      ? Map.groupBy(
          this.#parts.filter((part) => !own(part)),
          (part) => part.writer,
        )
      : []) {
      staged.push(
        ...(await this.#staging.writeParts(shape, writer, await this.#load(parts), this.#files.paths)),
      );
    }
    this.#parts = [...this.#parts.filter((part) => !(reshaped || (own(part) && rewritten(part)))), ...staged];
    return { ...met.counts, partitions_written: staged.length };
  }

  /** Stages a query's rows to be committed with the table. */
  async attach(name: string, columns: Column[], query: string): Promise<void> {
    const id = randomUUID();
    await this.#staging.writeFile(dataName({ id }), query);
    this.#attachments[name] = { id, columns };
  }

  commit(writer: string, state: State): void {
    const { lake, slug, runId, signal } = this.#run;
    const shape = this.#shape!;
    checkPartitionLimit(this.#parts);
    signal.throwIfAborted();
    commitTable(lake, {
      slug,
      table: this.#table,
      commit: this.#staging.commit,
      runId,
      kind: 'stored',
      ...shape,
      parts: inPartitionOrder(this.#parts, shape),
      attachments: this.#attachments,
      writers: { ...this.previous?.writers, [writer]: state },
    });
  }

  #columnsOf(names: readonly string[]): Column[] {
    return [...new Set(names.map((name) => findColumn(this.#shape!.columns, name)!))];
  }

  async #meet(
    write: StoredWrite,
    { incoming, shares, opened, reshaped, withOthers }: Encounter,
  ): Promise<Met> {
    const { db, lake } = this.#run;
    const shape = this.#shape!;
    const compared = shape.columns.filter(
      ({ name }) => !write.volatile?.has(findColumn(write.columns, name)?.name ?? ''),
    );
    const sides = { db, shape, incoming, compared };
    if (write.mode === 'append') return append({ ...sides, old: await this.#load(opened) });

    const keys = this.#columnsOf(write.keys ?? []);
    const updated = this.#columnsOf(write.updateColumns ?? namesOf(write.columns));
    const merging =
      write.mode === 'merge' ? { keys, updated: updated.filter((one) => !keys.includes(one)) } : undefined;
    const stored = (parts: Part[]) => tableSql(lake, this.previous!, parts);
    const same = reshaped
      ? new Set<Part>()
      : await setSameAside({ ...sides, shares, stored }, opened, merging);
    const meeting = { ...sides, old: await this.#load(opened.filter((part) => !same.has(part))) };
    const met = await (merging ? merge(meeting, merging) : overwrite(meeting, withOthers));
    met.counts.rows_unchanged! += rowCount([...same]);
    return met;
  }

  #shapeFor(
    { owner, columns, mode, partitionKeys, widen = false }: StoredWrite,
    untyped: Column[],
  ): TableShape {
    const stored = this.#parts.length > 0 ? this.#shape! : { columns: [], partitionKeys: [] };
    const keys = partitionKeys ?? stored.partitionKeys;
    const whole =
      this.#parts.every(({ writer }) => writer === owner) &&
      (mode === 'replace' || (mode === 'overwrite_partition' && keys.length === 0));
    const grown =
      whole && (this.#run.full || widen)
        ? columns.map(storable)
        : grownColumns(
            this.#table,
            stored.columns.map((old) => findColumn(untyped, old.name) ?? old),
            columns,
            widen,
          );
    const all = whole ? columns.map(({ name }) => ({ ...findColumn(grown, name)!, name })) : grown;
    return { columns: all, partitionKeys: keys.map((key) => findColumn(all, key)!.name) };
  }

  #withoutRounding(columns: Column[], write: StoredWrite): Promise<Column[]> {
    const sides = [{ columns: write.columns, sql: `FROM ${write.rows}` }];
    const staying = this.#parts.filter(({ writer }) => write.mode !== 'replace' || writer !== write.owner);
    if (staying.length > 0)
      sides.push({ columns: this.previous!.columns, sql: tableSql(this.#run.lake, this.previous!, staying) });
    return withoutRounding(this.#run.db, columns, sides);
  }

  /** The incoming columns that the table stores as text only because it has had nothing but nulls for them. */
  async #untyped(incoming: Column[]): Promise<Column[]> {
    const { db, lake } = this.#run;
    const untyped: Column[] = [];
    for (const old of this.#parts.length > 0 ? this.previous!.columns : []) {
      const type = findColumn(incoming, old.name)?.type ?? STRING;
      if (old.type.kind !== 'string' || type.kind === 'string' || type.kind === 'null') continue;
      const values = await db.run(
        `SELECT count(${quoteColumn(old.name)}) FROM (${tableSql(lake, this.previous!, this.#parts)})`,
      );
      if (values === 0) untyped.push({ name: old.name, type });
    }
    return untyped;
  }

  #load(parts: Part[]): Promise<string> {
    const previous = this.previous!;
    return this.#keepConformed(previous.columns, this.#files.traced(this.#run.lake, previous, parts));
  }

  async #keepConformed(columns: Column[], sql: string): Promise<string> {
    // Columns that change type outright are those of rows about to be replaced.
    const wanted = this.#shape!.columns;
    const usable = columns.filter(({ name, type }) => holdsAll(findColumn(wanted, name)?.type, type));
    return (await this.#run.db.keep(emitPlan(conformed(scan(usable, sql), wanted, widenedValue)))).table;
  }

  #dropDamaged({ mode }: StoredWrite): void {
    const { lake, full } = this.#run;
    const damaged = this.previous ? damagedParts(lake, this.previous) : [];
    if (damaged.length > 0 && !full && mode !== 'replace' && mode !== 'overwrite_partition') {
      throw new ProblemError({
        code: 'damaged-table',
        message: `A file of the table ${this.#table} is missing or damaged, and may have held rows that the sources no longer have.`,
        hint: 'Bring it back from a backup, or rebuild to go on without it.',
        file: lakePath(lake, partPath(lake, this.previous!, damaged[0]!)),
      });
    }
    this.#parts = this.#parts.filter((part) => !damaged.includes(part));
  }
}
