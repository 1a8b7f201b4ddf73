import { type Column, INT64 } from '../../compile/data-type.ts';
import { columnList, emitPlan, type Kept } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { type Relation, scan } from '../../compile/plan.ts';
import { quoteColumn, quotePaths } from '../../compile/quote.ts';
import { latestByCode } from '../../compile/steps/id-mapping.ts';
import { CODE } from '../../compile/steps/identity.ts';
import type { StepsPlan } from '../../compile/steps/plan-steps.ts';
import { columnsOfAll, conformed } from '../../compile/steps/stack.ts';
import { type Attachment, idMappingName } from '../../write/manifest.ts';
import { attachmentPath } from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import type { StoredTable } from './stored-table.ts';
import { storable } from './table-shape.ts';

/** When a code last got its values. Where several tables publish a code, the latest counts. */
const PUBLISHED: Column = { name: 'published at', type: INT64 };

export const attachmentScan = (lake: string, { id }: Attachment) =>
  `read_parquet(${quotePaths([attachmentPath(lake, id)])}, hive_partitioning = false)`;

/** The stored rows of an id mapping, from every table that publishes it, oldest first. */
export function storedMapping(lake: string, files: readonly Attachment[]): Relation {
  const columns = columnsOfAll(files.map((file) => file.columns));
  const rows = files.map((file) => `FROM ${attachmentScan(lake, file)}`).join(' UNION ALL BY NAME ');
  const all = scan(columns, `SELECT *, NULL::BIGINT AS ${ORIGIN.name} FROM (${rows})`);
  return { ...all, hidden: [ORIGIN, PUBLISHED], order: [PUBLISHED] };
}

/** Upserts by code what steps publish, staging a mapping only if it changes. */
export async function publishMappings(
  run: RunContext,
  table: StoredTable<unknown>,
  published: StepsPlan['published'],
  kept: Kept,
): Promise<void> {
  for (const [type, all] of Map.groupBy(published, (one) => one.type)) {
    const old = table.previous?.attachments[idMappingName(type)];
    const latest = latestByCode(all.map(({ mapping }) => mapping));
    const columns = columnsOfAll([old?.columns ?? [], latest.columns]).map(storable);
    const list = columnList(columns);
    const rowsOf = (relation: Relation) => `(${emitPlan(conformed(relation, columns), kept)})`;
    const stored = old && rowsOf(storedMapping(run.lake, [old]));

    const changed = await run.db.keep(
      `SELECT ${list} FROM ${rowsOf(latest)}${stored ? ` EXCEPT SELECT ${list} FROM ${stored}` : ''}`,
    );
    if (old && changed.rows === 0) continue;
    const [code, time] = [quoteColumn(CODE.name), quoteColumn(PUBLISHED.name)];
    const rest = stored
      ? ` UNION ALL SELECT ${list}, ${time} FROM ${stored} ANTI JOIN ${changed.table} USING (${code})`
      : '';
    await table.attach(
      idMappingName(type),
      columns,
      `SELECT ${list}, ${Date.now()}::BIGINT AS ${time} FROM ${changed.table}${rest}`,
    );
  }
}
