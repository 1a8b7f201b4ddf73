import type { Import } from '../../../shared/config/import.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { Counts, StepReport } from '../../../shared/run.ts';
import { namesOf, unknownName } from '../compile/config-problem.ts';
import { type Column, findColumn, NULL, STRING } from '../compile/data-type.ts';
import { emitSelect } from '../compile/emit-expr.ts';
import type { Kept } from '../compile/emit-plan.ts';
import { coalesce, column, ORIGIN } from '../compile/expr.ts';
import { keep, project, type Relation } from '../compile/plan.ts';
import { quoteColumn } from '../compile/quote.ts';
import type { StepsPlan } from '../compile/steps/plan-steps.ts';
import { volatileColumns } from '../compile/steps/volatile.ts';
import { RowCounter } from '../run/row-counter.ts';
import type { RunContext } from '../run/run-context.ts';
import { checkKeys, executeSteps } from '../run/stored/execute.ts';
import type { Inputs } from '../run/stored/inputs.ts';
import { widenedColumns } from '../run/stored/table-shape.ts';
import { emptySql } from '../write/table-files.ts';
import { CONTENT_ID, contentId, dropRepeats, numberRepeats, withContentIds } from './identity.ts';
import { planImport } from './plan-import.ts';
import { plainText } from './transforms.ts';

export type WriteMode = NonNullable<Import['write_mode']>;

/** Rows that are transformed and identified, and ready to meet the table. */
export interface Batch {
  /** A DuckDB table of the columns and ORIGIN. For an `append` it has CONTENT_ID too. */
  table: string;
  columns: Column[];
  mode: WriteMode;
  /** The names of the columns that tell its rows apart. */
  keys: string[];
  volatile: Set<string>;
  counts: Partial<Counts>;
  steps: StepReport[];
  published: StepsPlan['published'];
  kept: Kept;
}

export interface ImportJob {
  run: RunContext;
  config: Import;
  /** The import's JSON Pointer. */
  path: string;
  inputs: Inputs;
}

const ID: Column = { name: 'id', type: STRING };

export const stableColumns = ({ columns, volatile }: Pick<Batch, 'columns' | 'volatile'>) =>
  columns.filter(({ name }) => !volatile.has(name));

/** A query or a table gives all of its rows each time, where a web address may give only the latest. */
function writeModeOf({ write_mode, connector }: Import, hasKeys: boolean): WriteMode {
  // Where the id is made from the content, a merge adds just the rows that have not been seen.
  return (
    write_mode ?? (!hasKeys && (connector.type === 'sql' || connector.type === 'table') ? 'replace' : 'merge')
  );
}

function keysOf({ config, path }: ImportJob, columns: Column[]): Column[] {
  if (!config.merge_keys?.length) return [findColumn(columns, ID.name) ?? []].flat();
  return config.merge_keys.map((name, index) => {
    const key = findColumn(columns, name);
    if (key) return key;
    const { problem } = unknownName('merge key', name, namesOf(columns));
    throw new ProblemError({ ...problem, code: 'reference', path: `${path}/merge_keys/${index}` });
  });
}

const leftOutBy = (steps: StepReport[], ...types: string[]) =>
  steps.reduce(
    (sum, { type, rows_in, rows_out }) => sum + (types.includes(type) ? rows_in - rows_out : 0),
    0,
  );

/** Applies an import's transforms to one fetch, and settles what identifies each row. */
export async function makeBatch(job: ImportJob, input: Relation): Promise<Batch> {
  const { run, config, inputs, path } = job;
  using counter = new RowCounter();
  const plan = planImport(config, input, inputs.scope(counter.watch), path)!;
  const { relation } = plan;
  const volatile = volatileColumns(relation);
  const keys = keysOf(job, relation.columns);
  if (keys.length === 0) {
    const id = { name: ID.name, expr: contentId(stableColumns({ ...relation, volatile }), config.id) };
    plan.relation = project(relation, [id, ...relation.columns.map(keep)]);
  }
  const sorted = config.transforms.some(({ type }) => type === 'sort');
  const { table, rows, kept } = await executeSteps(run, plan, inputs.files.paths, { sorted });
  const steps = counter.reports(config.transforms);
  const batch: Batch = {
    table,
    columns: plan.relation.columns,
    mode: writeModeOf(config, keys.length > 0),
    keys: namesOf(keys.length > 0 ? keys : [ID]),
    volatile,
    counts: {},
    steps,
    published: plan.published,
    kept,
  };
  let repeats = 0;
  if (keys.length === 0) await numberRepeats(run.db, table, ID);
  else repeats = await checkOwnKeys(job, batch);
  if (batch.mode === 'append') {
    batch.table = await withContentIds(
      run.db,
      batch.table,
      batch.columns,
      contentId(stableColumns(batch), config.id),
    );
  }
  batch.counts = {
    rows_in: counter.rowsIn,
    rows_filtered: leftOutBy(steps, 'filter', 'limit'),
    rows_deduped: leftOutBy(steps, 'dedup', 'deduplicate') + repeats,
    rows_out: rows - repeats,
  };
  return batch;
}

/** Gives the number of rows dropped as repeats. */
async function checkOwnKeys({ run, config, inputs }: ImportJob, batch: Batch): Promise<number> {
  const isChosen = Boolean(config.merge_keys?.length);
  const keys = () => batch.keys.map((name) => findColumn(batch.columns, name)!);
  if (isChosen) await checkKeys(run, `Import ${config.id}`, batch.table, keys(), inputs.files.paths);
  else await fillIds(run, config, batch, keys()[0]!);
  const isUnique = isChosen || batch.mode === 'merge';
  const repeats = isUnique ? await dropRepeats(run.db, batch.table, keys(), stableColumns(batch)) : 0;
  return repeats;
}

/** A row that lacks the `id` which others have gets one from its content, and the column becomes text. */
async function fillIds({ db }: RunContext, config: Import, batch: Batch, id: Column): Promise<void> {
  if ((await db.run(`SELECT count(*) FROM ${batch.table} WHERE ${quoteColumn(id.name)} IS NULL`)) === 0)
    return;
  const identified = await withContentIds(
    db,
    batch.table,
    batch.columns,
    contentId(stableColumns(batch), config.id),
  );
  const filled = { name: id.name, expr: coalesce(plainText(column(id)), column(CONTENT_ID)) };
  const outputs = [...batch.columns, ORIGIN].map((one) => (one === id ? filled : keep(one)));
  batch.table = (await db.keep(emitSelect(outputs, identified))).table;
  batch.columns = batch.columns.map((one) => (one === id ? { ...one, type: STRING } : one));
}

/** Stands for a fetch with no rows and so no columns. It has the table's, or for a new table just its keys. */
export async function emptyBatch(
  { run, config }: ImportJob,
  stored?: Column[],
  mode?: WriteMode,
): Promise<Batch> {
  const keys = config.merge_keys?.length ? config.merge_keys : [ID.name];
  const columns = widenedColumns(
    stored ?? [],
    keys.map((name) => ({ name, type: NULL })),
  );
  const { table } = await run.db.keep(emptySql([...columns, ORIGIN, CONTENT_ID]));
  const nothing = { volatile: new Set<string>(), counts: {}, steps: [], published: [], kept: new Map() };
  return { ...nothing, table, columns, keys, mode: config.write_mode ?? mode ?? 'merge' };
}
