import { existsSync } from 'node:fs';
import { ProblemError } from '../../../shared/problem.ts';
import { sumCounts } from '../../../shared/run.ts';
import type { FetchLog, KeptFetch } from '../../connectors/fetch-log.ts';
import { type Column, findColumn, INT64, NULL } from '../compile/data-type.ts';
import { emitPlan } from '../compile/emit-plan.ts';
import { column, literal } from '../compile/expr.ts';
import { keep, project, type Relation, scan } from '../compile/plan.ts';
import { conformed } from '../compile/steps/stack.ts';
import { lakePath } from '../lake/paths.ts';
import { widenedColumns } from '../run/stored/table-shape.ts';
import { deleteDuplicates } from '../write/duplicates.ts';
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
  const columns = widenedColumns(older.columns, newer.columns);
  const extra = newer.mode === 'append' ? [CONTENT_ID] : [];
  const rowsOf = (batch: Batch) =>
    emitPlan(conformed(scan([...batch.columns, ...extra], `FROM ${batch.table}`), [...columns, ...extra]));
  const { table } = await db.keep(`${rowsOf(older)} UNION ALL ${rowsOf(newer)}`);
  const keys = extra.length > 0 ? extra : newer.keys.map((name) => findColumn(columns, name)!);
  const place = column({ name: 'rowid', type: INT64 });
  await deleteDuplicates(db, table, keys, [{ expr: place, descending: newer.mode === 'merge' }]);
  await Promise.all([db.drop(older.table), db.drop(newer.table)]);
  return { ...newer, table, columns, counts: sumCounts([older.counts, newer.counts]) };
}

/**
 * Folds kept fetches into the one batch that applying them in turn would give; undefined if none has a column.
 * It works back from the newest, which is all that a `replace` needs. If the newest does not fit the import, that
 * is an error. An older one that never fitted is passed over, so that it cannot block those after it.
 */
export async function replay(job: Replay, entries: readonly KeptFetch[]): Promise<Batch | undefined> {
  const { run, log, inputs } = job;
  let result: Batch | undefined;
  let known: Column[] = [];
  for (const entry of entries.toReversed()) {
    const isNewest = entry === entries.at(-1);
    const path = log.bodyPath(entry);
    const file = lakePath(run.lake, path);
    if (!existsSync(path))
      throw cannotRebuild(job, entry, { code: 'damaged-record', message: 'Its file is missing.', file });
    let batch: Batch;
    try {
      const input = await loadBody(run, { path, format: entry.format }, inputs.files.add([file]));
      if (!input) continue;
      if (result && !input.columns.some(({ name }) => findColumn(known, name))) {
        run.log(
          'warn',
          `${job.config.id}: fetch ${entry.number} has none of the present fields, and is left out.`,
        );
        continue;
      }
      batch = await makeBatch(job, entry.refusedBy ? input : padded(input, known));
      known = widenedColumns(known, input.columns);
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const problem = error.problem.line ? { file, ...error.problem } : error.problem;
      const isInTable = entry.number <= job.applied && !entry.refusedBy;
      if (!isInTable) log.update({ ...entry, refusedBy: job.version });
      if (isNewest) throw new ProblemError(problem);
      if (isInTable) throw cannotRebuild(job, entry, problem);
      run.log('warn', `${job.config.id}: fetch ${entry.number} is left out. ${problem.message}`);
      continue;
    }
    if (entry.refusedBy) log.update({ ...entry, refusedBy: undefined });
    if (batch.mode === 'replace' && !result) return batch;
    if (!result || batch.mode === result.mode) result = result ? await combine(job, batch, result) : batch;
  }
  return result;
}

function cannotRebuild({ run, log, config }: Replay, entry: KeptFetch, problem: ProblemError['problem']) {
  return new ProblemError({
    ...problem,
    message: `The fetch of ${config.id} from ${entry.at} cannot be applied again. ${problem.message}`,
    hint: `Mend that, or delete ${lakePath(run.lake, log.entryPath(entry.number))} to leave the fetch out.`,
  });
}
