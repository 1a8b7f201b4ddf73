import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { type Column, INT64 } from '../compile/data-type.ts';
import { columnList, emitPlan } from '../compile/emit-plan.ts';
import { column, columnsRead } from '../compile/expr.ts';
import { dedup, scan, type SortKey } from '../compile/plan.ts';
import type { Duck } from '../duck.ts';

/** A row's place in its table, which `by` may read. */
export const ROW: Column = { name: `${HIDDEN_PREFIX}row`, type: INT64 };

/**
 * Dedups a DuckDB table in place, and gives the number of rows that went. Hashes find the few rows that may be
 * duplicates much faster than comparing the keys of all rows would. `by` reads only hidden columns.
 * `inspect` is shown a table of those rows, with their keys and hidden columns.
 */
export async function deleteDuplicates(
  db: Duck,
  table: string,
  keys: Column[],
  by: SortKey[],
  inspect?: (suspects: string) => Promise<void>,
): Promise<number> {
  const hidden = [...new Set(by.flatMap(({ expr }) => [...columnsRead(expr)]))]
    .filter((name) => name !== ROW.name)
    .map((name) => ({
      name,
      type: INT64,
    }));
  const key = `hash(${columnList(keys)})`;
  const suspects = await db.keep(
    `SELECT ${columnList([...keys, ...hidden])}, rowid AS ${ROW.name} FROM ${table}
     WHERE ${key} IN (SELECT ${key} FROM ${table} GROUP BY 1 HAVING count(*) > 1)`,
  );
  if (suspects.rows === 0) return 0;
  await inspect?.(suspects.table);
  const all = { ...scan(keys, `FROM ${suspects.table}`), hidden: [...hidden, ROW] };
  const survivors = emitPlan(dedup(all, keys.map(column), by));
  return db.delete(
    table,
    `rowid IN (SELECT ${ROW.name} FROM ${suspects.table} EXCEPT SELECT ${ROW.name} FROM (${survivors}))`,
  );
}
