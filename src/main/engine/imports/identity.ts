import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { type Column, INT64, STRING } from '../compile/data-type.ts';
import { emitSelect } from '../compile/emit-expr.ts';
import { columnList } from '../compile/emit-plan.ts';
import { call, column, type Expr, ORIGIN } from '../compile/expr.ts';
import { keep } from '../compile/plan.ts';
import { quoteColumn } from '../compile/quote.ts';
import { encodedRow, uuidOf } from '../compile/steps/identity.ts';
import type { Duck } from '../duck.ts';
import { shown } from '../read/hold.ts';
import { deleteDuplicates } from '../write/duplicates.ts';
import { plainText } from './transforms.ts';

/* Stored ids depend on how they are made here, so that may never change. */

/** What a row is known by when it has no key: its values, and how many equal rows stand before it. */
export const CONTENT_ID: Column = { name: `${HIDDEN_PREFIX}content`, type: STRING };

const ROW: Column = { name: `${HIDDEN_PREFIX}place`, type: INT64 };
const TURN: Column = { name: `${HIDDEN_PREFIX}turn`, type: INT64 };

/** The id of the first row with these values. `numberRepeats` then gives the others theirs. */
export const contentId = (columns: readonly Column[], importId: string): Expr =>
  uuidOf(encodedRow(columns, plainText), importId);

/** The rows of a table whose `keys` may be another row's too. Hashing finds them without sorting the rest. */
function suspects(table: string, keys: readonly Column[]): string {
  const hash = `hash(${columnList(keys)})`;
  return `${table} WHERE ${hash} IN (SELECT ${hash} FROM ${table} GROUP BY 1 HAVING count(*) > 1)`;
}

export async function numberRepeats(db: Duck, table: string, id: Column): Promise<void> {
  const name = quoteColumn(id.name);
  const turns = `(SELECT ${name}, rowid AS ${ROW.name}, row_number() OVER (PARTITION BY ${name} ORDER BY rowid) AS ${TURN.name}
    FROM ${suspects(table, [id])} QUALIFY ${TURN.name} > 1)`;
  const next = uuidOf(call(STRING, "#0 || ' ' || #1", column(id), column(TURN)));
  const renamed = emitSelect([keep(ROW), { name: id.name, expr: next }], turns);
  await db.run(`UPDATE ${table} t SET ${name} = r.${name} FROM (${renamed}) r WHERE t.rowid = r.${ROW.name}`);
}

/** A copy of some rows with ORIGIN, in which each also has its CONTENT_ID. */
export async function withContentIds(
  db: Duck,
  from: string,
  columns: Column[],
  content: Expr,
): Promise<string> {
  const outputs = [...[...columns, ORIGIN].map(keep), { name: CONTENT_ID.name, expr: content }];
  const { table } = await db.keep(emitSelect(outputs, from));
  await numberRepeats(db, table, CONTENT_ID);
  return table;
}

/** Drops the rows that repeat another, and counts them. Two different rows with one key are an error. */
export async function dropRepeats(
  db: Duck,
  table: string,
  keys: Column[],
  compared: Column[],
): Promise<number> {
  const [clash] = await db.rows<{ key: string }>(
    `SELECT concat_ws(', ', ${columnList(keys)}) AS key
     FROM (SELECT DISTINCT ${columnList([...new Set([...keys, ...compared])])} FROM ${suspects(table, keys)})
     GROUP BY ${columnList(keys)} HAVING count(*) > 1 ORDER BY 1 LIMIT 1`,
  );
  if (clash) {
    const names = keys.map(({ name }) => name).join(', ');
    throw new ProblemError({
      code: 'repeated-key',
      message: `The fetch has different rows whose ${names} is ${shown(clash.key)}, so Tarn cannot tell which is right.`,
      hint: 'Set `merge_keys` to the columns that identify a row, or add a `dedup` transform.',
      column: keys[0]!.name,
    });
  }
  return deleteDuplicates(db, table, keys, [{ expr: column(ORIGIN) }]);
}
