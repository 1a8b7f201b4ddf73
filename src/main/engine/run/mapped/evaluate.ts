import { counted } from '../../../../shared/counted.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { BOOL, findColumn, STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import { emitOrdered, emitPlan } from '../../compile/emit-plan.ts';
import { call, column, keepOrigin, ORIGIN } from '../../compile/expr.ts';
import { FAULT, KEPT, type MappingPlan, markOf, RESCUED } from '../../compile/mapping/plan-mapping.ts';
import { filter, type Relation } from '../../compile/plan.ts';
import { holdFaulty, shown, withoutFiles } from '../../read/hold.ts';
import type { Loaded, Ranked, SourceFile, Stream } from '../../read/source-reader.ts';
import { splitOrigin } from '../../write/origins.ts';
import { tracingFailures } from '../failure.ts';
import type { RunContext } from '../run-context.ts';
import type { MappingJob } from './job.ts';

const OFFENDERS_NAMED = 5;

/** Rows that `where` rejects go at once, unless a fault in one must hold its file back. */
function keptOrFaulty(relation: Relation): Relation {
  const kept = markOf(relation, KEPT);
  const fault = markOf(relation, FAULT);
  return kept ? filter(relation, fault ? call(BOOL, '#0 OR #1 IS NOT NULL', kept, fault) : kept) : relation;
}

/**
 * Evaluates a mapping over loaded files, adding those with a fault to `loaded.held`. Gives a DuckDB table of the
 * other files' rows that pass `where`, in ingest order. `paths` are all the source's files, by rank.
 */
export async function evaluate(
  run: RunContext,
  job: MappingJob,
  loaded: Loaded,
  files: Ranked<SourceFile>[],
  paths: string[],
): Promise<string> {
  const plan = job.plan(loaded.sql, paths);
  const relation = keptOrFaulty(plan.relation);
  const sql = emitPlan(relation);
  // Only a window disturbs the order in which the rows were loaded.
  const { table } = await tracingFailures(paths, () =>
    run.db.keep(sql.includes(' OVER (') ? emitOrdered(relation) : sql),
  );
  await settleFaults(run, job, plan, table, files, loaded.held);
  return table;
}

/**
 * The same for many plain files in one pass, with no copy of the source in between. It gives nothing where that
 * cannot be done or the files were not as they looked, and `evaluate` must then find out why.
 */
export async function evaluateStream(
  run: RunContext,
  job: MappingJob,
  stream: Stream,
  files: Ranked<SourceFile>[],
  held: Loaded['held'],
): Promise<string | undefined> {
  const plan = job.plan(stream.sql, []);
  const kept = await run.db.keep(emitPlan(plan.relation)).catch(() => run.signal.throwIfAborted());
  if (!kept) return undefined;
  const found = await run.db.rows<{ shift: number; rows: number }>(
    `SELECT ${ORIGIN.name}::DOUBLE AS shift, count(*)::DOUBLE AS "rows" FROM ${kept.table} GROUP BY ${ORIGIN.name}`,
  );
  if (
    found.length !== stream.expected.size ||
    found.some(({ shift, rows }) => stream.expected.get(shift) !== rows)
  ) {
    await run.db.drop(kept.table);
    return undefined;
  }
  const table = await run.db.replacing(kept.table, `${ORIGIN.name} + rowid AS ${ORIGIN.name}`);
  await settleFaults(run, job, plan, table, files, held);
  return table;
}

async function settleFaults(
  run: RunContext,
  job: MappingJob,
  { relation, sites }: MappingPlan,
  table: string,
  files: Ranked<SourceFile>[],
  heldBack: Loaded['held'],
): Promise<void> {
  const has = (mark: typeof FAULT) => findColumn(relation.hidden, mark.name) !== undefined;
  if (has(FAULT)) {
    await holdFaulty(run, job.source, table, sites, files, heldBack);
    const held = files.filter(({ path }) => heldBack.has(path));
    const unwanted = `NOT (${withoutFiles(held)} AND ${has(KEPT) ? KEPT.name : true})`;
    if (held.length > 0 || has(KEPT)) await run.db.delete(table, unwanted);
  }
  if (has(RESCUED)) {
    const rescued = await run.db.run(`SELECT count(*) FROM ${table} WHERE ${RESCUED.name}`);
    if (rescued > 0)
      run.log('warn', `In ${counted(rescued, 'row')}, coalesce stood in for a value that could not be read.`);
  }
}

/** Fails on the first assertion that a row of the evaluated table breaks. */
export async function checkAssertions(
  run: RunContext,
  job: MappingJob,
  table: string,
  paths: string[],
): Promise<void> {
  for (const { column: target, code, rule, broken } of job.assertions) {
    const outputs = [
      { name: 'broken', expr: broken },
      { name: 'value', expr: call(STRING, '#0::VARCHAR', column(target)) },
      keepOrigin,
    ];
    const offenders = await run.db.rows<{ origin: number; value: string | null; total: number }>(
      `SELECT ${ORIGIN.name}::DOUBLE AS origin, "value", (count(*) OVER ())::DOUBLE AS total
       FROM (${emitSelect(outputs, table)}) WHERE broken ORDER BY 1 LIMIT ${OFFENDERS_NAMED}`,
    );
    if (offenders.length === 0) continue;
    const places = offenders.map(({ origin, value }) => {
      const { rank, line } = splitOrigin(origin);
      return { file: paths[rank], line, value: value === null ? 'null' : shown(value) };
    });
    const named = places.map(({ file, line, value }) => `${value} at ${file}:${line}`).join(', ');
    const { total } = offenders[0]!;
    throw new ProblemError({
      code,
      message: `Mapping ${job.mapping.id}: "${target.name}" ${rule}. Found in ${counted(total, 'row')}: ${named}${total > places.length ? ', …' : '.'}`,
      hint:
        code === 'assertion'
          ? 'Mend those rows, or leave them out with `where`.'
          : 'Wrap its expression in `coalesce` to give it a default.',
      file: places[0]!.file,
      line: places[0]!.line,
      column: target.name,
    });
  }
}
