import { type Column, sqlType } from '../compile/data-type.ts';
import { LINES_PER_FILE, ORIGIN } from '../compile/expr.ts';
import { quoteName, quoteText } from '../compile/quote.ts';
import type { RunContext } from '../run/run-context.ts';

export interface Row {
  /** The rank of its file. */
  rank: number;
  line: number;
  /** In the columns' order, as text that casts to their types: `2026-09-01`, `-12.50`. */
  values: readonly (string | null)[];
}

/** Hands rows that were read in JavaScript to DuckDB, and gives a query for them in ingest order. */
export async function loadRows(
  { db }: Pick<RunContext, 'db'>,
  columns: readonly Column[],
  rows: readonly Row[],
): Promise<string> {
  const json = JSON.stringify(
    rows.map(({ rank, line, values }) => [...values, String(rank * LINES_PER_FILE + line)]),
  );
  const list = [...columns, ORIGIN].map(
    ({ name, type }, index) => `cells[${index + 1}]::${sqlType(type)} AS ${quoteName(name)}`,
  );
  const cells = `SELECT unnest(from_json($1, ${quoteText('[["VARCHAR"]]')})) AS cells`;
  const table = db.tableName();
  await db.run(`CREATE TABLE ${table} AS SELECT ${list.join(', ')} FROM (${cells}) ORDER BY ${ORIGIN.name}`, [
    json,
  ]);
  return `SELECT * FROM ${table}`;
}
