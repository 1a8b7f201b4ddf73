import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { NodeReport } from '../../../../shared/run.ts';
import { emitPlan, outwardList } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { between } from '../../write/batches.ts';
import { duplicate } from '../../write/file-steps.ts';
import { type Part, rowCount } from '../../write/manifest.ts';
import { keyColumns } from '../../write/shares.ts';
import { dataName, originsName, originsPath, tableSql } from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import { timed } from '../writer.ts';
import { checkAssertions } from './evaluate.ts';
import type { MappingJob } from './job.ts';
import { type Derivation, DIFFERS } from './recipe.ts';
import type { TableUpdate } from './stage-rows.ts';

/** With fewer parts than this, the cores do better to share each one. */
const FEWEST_APART = 8;

/** Gives nothing if a row fails. These rows have no origins, so it is for a rebuild to say where that row is. */
async function evaluateStored(run: RunContext, job: MappingJob, derivation: Derivation, storedSql: string) {
  try {
    const { table } = await run.db.keep(
      emitPlan(derivation.plan(`SELECT *, NULL::BIGINT AS ${ORIGIN.name} FROM (${storedSql})`)),
    );
    await checkAssertions(run, job, table, []);
    return table;
  } catch {
    run.signal.throwIfAborted();
    return undefined;
  }
}

/** Works changed columns out from a mapping's stored parts, and stages those that differ. Gives all its parts. */
export async function deriveColumns(
  { run, previous, staging }: TableUpdate,
  job: MappingJob,
  derivation: Derivation,
  report: NodeReport,
): Promise<Part[] | undefined> {
  const { db, lake } = run;
  const parts = previous!.parts.filter(({ writer }) => writer === job.mapping.id);
  run.progress({ stage: `Evaluating ${job.mapping.id}` });
  const storedSql = tableSql(lake, previous!, parts);
  const table = await timed(report, 'evaluate', () => evaluateStored(run, job, derivation, storedSql));
  if (!table) return undefined;

  let rows = 0;
  const stretches = parts.map((part) => ({ ...part, first: rows, last: (rows += part.rows) - 1 }));
  const differing = await db.rows<{ index: number; rows: number }>(
    `SELECT "index"::INTEGER - 1 AS "index", count(*)::DOUBLE AS "rows"
     FROM (SELECT rowid AS place FROM ${table} WHERE ${DIFFERS.name})
     ASOF JOIN unnest($1::BIGINT[]) WITH ORDINALITY AS parts("first", "index") ON place >= "first" GROUP BY 1`,
    [JSON.stringify(stretches.map(({ first }) => first))],
  );

  const keys = keyColumns(job.shape);
  const payload = outwardList(job.shape.columns.filter((column) => !keys.includes(column)));
  const now = [...parts];
  const rewrite = async ({ index }: { index: number }) => {
    const part = { ...parts[index]!, id: randomUUID() };
    await staging.writeFile(
      dataName(part),
      `SELECT ${payload} FROM ${table} WHERE ${between(stretches[index]!)}`,
    );
    // The same rows in the same order have the same origins.
    duplicate(originsPath(lake, previous!, parts[index]!), join(staging.dir, originsName(part)));
    now[index] = { ...part, bytes: statSync(join(staging.dir, dataName(part))).size };
  };
  const rewriteAll = () => Promise.all(differing.map(rewrite));
  await timed(report, 'write', () => (differing.length < FEWEST_APART ? rewriteAll() : db.apart(rewriteAll)));
  await db.drop(table);
  const rows_updated = rowCount(differing);
  report.reason = `the formula or a lookup of ${derivation.changed.join(', ')} changed`;
  report.counts = {
    rows_in: rows,
    rows_out: rows_updated,
    rows_updated,
    partitions_written: differing.length,
  };
  return now;
}
