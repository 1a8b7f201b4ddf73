import { existsSync } from 'node:fs';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { sumCounts } from '../../../shared/run.ts';
import type { FetchLog, KeptFetch } from '../../connectors/fetch-log.ts';
import { type Column, findColumn, NULL } from '../compile/data-type.ts';
import { emitPlan } from '../compile/emit-plan.ts';
import { column, literal } from '../compile/expr.ts';
import { keep, project, type Relation, scan } from '../compile/plan.ts';
import { conformed } from '../compile/steps/stack.ts';
import { lakePath } from '../lake/paths.ts';
import { runProblem } from '../run/failure.ts';
import { widenedColumns, widenedValue, withoutRounding } from '../run/stored/table-shape.ts';
import { deleteDuplicates, ROW } from '../write/duplicates.ts';
import { type Batch, type ImportJob, makeBatch } from './batch.ts';
import { CONTENT_ID } from './identity.ts';
import { loadBody } from './load-body.ts';

export interface Replay extends ImportJob {
  log: FetchLog;
  /** Names the import as it now stands, for marking a fetch that does not fit it. */
  version: string;
  /** Entries up to this number are in the table already. */
  applied: number;
}

/** An older fetch may lack fields that the transforms have come to use since. */
function padded(input: Relation, known: readonly Column[]): Relation {
  const lacking = known.filter(({ name }) => !findColumn(input.columns, name));
  if (lacking.length === 0) return input;
  return project(input, [
    ...input.columns.map(keep),
    ...lacking.map(({ name }) => ({ name, expr: literal(NULL, null) })),
  ]);
}

/** The rows of two batches as one. Where both have a row, a merge takes the newer and an append the older. */
async function combine({ run: { db } }: Replay, older: Batch, newer: Batch): Promise<Batch> {
  const sides = [older, newer].map(({ columns, table }) => ({ columns, sql: `FROM ${table}` }));
  const columns = await withoutRounding(db, widenedColumns(older.columns, newer.columns), sides);
  const extra = newer.mode === 'append' ? [CONTENT_ID] : [];
  const rowsOf = (batch: Batch) =>
    emitPlan(
      conformed(
        scan([...batch.columns, ...extra], `FROM ${batch.table}`),
        [...columns, ...extra],
        widenedValue,
      ),
    );
  const { table } = await db.keep(`${rowsOf(older)} UNION ALL ${rowsOf(newer)}`);
  const keys = extra.length > 0 ? extra : newer.keys.map((name) => findColumn(columns, name)!);
  await deleteDuplicates(db, table, keys, [{ expr: column(ROW), descending: newer.mode === 'merge' }]);
  await Promise.all([db.drop(older.table), db.drop(newer.table)]);
  return { ...newer, table, columns, counts: sumCounts([older.counts, newer.counts]) };
}

/** What is wrong with a fetch's rows; undefined for an error that is not their fault, such as a full disk. */
function misfit(error: unknown, file: string): Problem | undefined {
  if (error instanceof ProblemError) return error.problem.line ? { file, ...error.problem } : error.problem;
  const { message } = runProblem(error);
  return message.startsWith('Conversion Error') ? { code: 'bad-value', message, file } : undefined;
}

function cannotRebuild({ run, log, config }: Replay, entry: KeptFetch, problem: Problem): ProblemError {
  return new ProblemError({
    ...problem,
    message: `The fetch of ${config.id} from ${entry.at} cannot be applied again. ${problem.message}`,
    hint: `Mend that, or delete ${lakePath(run.lake, log.entryPath(entry.number))} to leave the fetch out.`,
  });
}

/** Only a fetch that is older than the newest, and never was in the table, is passed over: it must block no other. */
function refuse(job: Replay, entry: KeptFetch, problem: Problem, isNewest: boolean): void {
  const isInTable = entry.number <= job.applied && !entry.refusedBy;
  if (!isInTable) job.log.update({ ...entry, refusedBy: job.version });
  if (isNewest) throw new ProblemError(problem);
  if (isInTable) throw cannotRebuild(job, entry, problem);
  job.run.log('warn', `${job.config.id}: fetch ${entry.number} is left out. ${problem.message}`);
}

/** One fetch as a batch, unless it has nothing to give. `known` are the columns of the newer ones. */
async function batchOf(job: Replay, entry: KeptFetch, known: Column[], isNewest: boolean) {
  const { run, log, inputs } = job;
  const path = log.bodyPath(entry);
  const file = lakePath(run.lake, path);
  if (!existsSync(path))
    throw cannotRebuild(job, entry, { code: 'damaged-record', message: 'Its file is missing.', file });
  try {
    const input = await loadBody(run, { path, format: entry.format }, inputs.files.add([file]));
    if (!input) return undefined;
    if (known.length > 0 && !input.columns.some(({ name }) => findColumn(known, name))) {
      run.log(
        'warn',
        `${job.config.id}: fetch ${entry.number} has none of the present fields, and is left out.`,
      );
      return undefined;
    }
    const batch = await makeBatch(job, entry.refusedBy ? input : padded(input, known));
    if (entry.refusedBy) log.update({ ...entry, refusedBy: undefined });
    return { batch, fetched: input.columns };
  } catch (error) {
    const problem = misfit(error, file);
    if (!problem) throw error;
    refuse(job, entry, problem, isNewest);
    return undefined;
  }
}

/**
 * Folds kept fetches into the one batch that applying them in turn would give; undefined if none has a column.
 * It works back from the newest, since nothing before a `replace` counts.
 */
export async function replay(job: Replay, entries: readonly KeptFetch[]): Promise<Batch | undefined> {
  let result: Batch | undefined;
  let known: Column[] = [];
  for (const entry of entries.toReversed()) {
    const made = await batchOf(job, entry, known, entry === entries.at(-1));
    if (!made) continue;
    const { batch, fetched } = made;
    known = widenedColumns(known, fetched);
    result = result ? await combine(job, batch, result) : batch;
    if (batch.mode === 'replace') break;
  }
  return result;
}
