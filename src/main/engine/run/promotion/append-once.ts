import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { type Column, findColumn, INT64, sameType, STRING } from '../../compile/data-type.ts';
import { call, column, type Expr } from '../../compile/expr.ts';
import { currentOrder, orderTemplate, type Relation, withHidden } from '../../compile/plan.ts';
import { encodedRow } from '../../compile/steps/identity.ts';
import type { RunContext } from '../run-context.ts';
import { attachmentScan } from '../stored/id-mappings.ts';
import type { StoredTable } from '../stored/stored-table.ts';

/*
 * An append adds each source row once. A row is known by its file, its values, and how many equal rows stand before
 * it there, so a file may grow, be sorted or be renamed. What has been added is committed with the table.
 */

export const IDENTITY: Column = { name: `${HIDDEN_PREFIX}identity`, type: STRING };

/** Adds IDENTITY. `known` are the columns that it was first made from: a column added since does not count. */
export function identified(input: Relation, known: Column[], fileId: Expr): Relation {
  const columns = known.map(({ name, type }) => {
    const now = findColumn(input.columns, name);
    if (now && sameType(now.type, type)) return now;
    throw new ProblemError({
      code: 'source-changed',
      message: `The source's column "${name}" is gone or has another type, so rows that were appended cannot be told from new ones.`,
      hint: 'Declare it as before, and cast or drop it in a step. Or append to a new table.',
    });
  });
  const content = call(STRING, 'md5(#0)', encodedRow(columns));
  const order = currentOrder(input);
  const count = call(
    INT64,
    `row_number() OVER (PARTITION BY #0, #1 ${orderTemplate(order, 2)})`,
    content,
    fileId,
    ...order.map(({ expr }) => expr),
  );
  const expr = call(STRING, "concat_ws(' ', #0, #1, #2)", content, count, fileId);
  return withHidden(input, [{ name: IDENTITY.name, expr }]);
}

/** A right join gives rows that no source row stands behind; they are known by their `stable` columns. */
export const fullyIdentified = (result: Relation, stable: Column[]) =>
  withHidden(result, [
    {
      name: IDENTITY.name,
      expr: call(STRING, 'coalesce(#0, md5(#1))', column(IDENTITY), encodedRow(stable)),
    },
  ]);

/** Deletes from a DuckDB table the rows that were added before, notes the rest as added, and counts the former. */
export async function deleteAdded(
  { db, lake }: RunContext,
  table: StoredTable<unknown>,
  promotion: string,
  rows: string,
): Promise<number> {
  const name = `appended ${promotion}`;
  const added = table.previous?.attachments[name];
  const before = added && `SELECT ${IDENTITY.name} FROM ${attachmentScan(lake, added)}`;
  const deleted = before ? await db.run(`DELETE FROM ${rows} WHERE ${IDENTITY.name} IN (${before})`) : 0;
  if ((await db.run(`SELECT count(*) FROM ${rows}`)) > 0) {
    await table.attach(
      name,
      [IDENTITY],
      `SELECT DISTINCT ${IDENTITY.name} FROM ${rows}${before ? ` UNION ALL ${before}` : ''}`,
    );
  }
  return deleted;
}
