import { type Column, type DataType, decimal, sqlType } from '../compile/data-type.ts';
import { LINES_PER_FILE, ORIGIN } from '../compile/expr.ts';
import { quoteColumn } from '../compile/quote.ts';
import type { RunContext } from '../run/run-context.ts';

export interface Row {
  /** The rank of its file. */
  rank: number;
  line: number;
  /** In the columns' order, as text that casts to their types: `2026-09-01`, `-12.50`. */
  values: readonly (string | null)[];
}

/** Text becomes a decimal much sooner by way of one that fits a machine word. */
function castSql(text: string, type: DataType): string {
  const exact = `${text}::${sqlType(type)}`;
  if (type.kind !== 'decimal') return exact;
  return `coalesce(TRY_CAST(${text} AS ${sqlType(decimal(18, type.scale))})::${sqlType(type)}, ${exact})`;
}

/** Hands rows that were read in JavaScript to DuckDB, and gives a query for them in ingest order. */
export async function loadRows(
  { db }: Pick<RunContext, 'db'>,
  columns: readonly Column[],
  rows: readonly Row[],
): Promise<string> {
  const originOf = ({ rank, line }: Row) => rank * LINES_PER_FILE + line;
  // A line of JSON for each row, which DuckDB reads several times as fast as one document of them all.
  const lines = rows
    .toSorted((a, b) => originOf(a) - originOf(b))
    .map((row) => JSON.stringify([...row.values, String(originOf(row))]));
  const list = [...columns, ORIGIN].map(
    ({ name, type }, index) => `${castSql(`cells[${index + 1}]`, type)} AS ${quoteColumn(name)}`,
  );
  const cells = `SELECT from_json(unnest(string_split($1, chr(10))), '["VARCHAR"]') AS cells`;
  const table = db.tableName();
  await db.run(`CREATE TABLE ${table} AS SELECT ${list.join(', ')} FROM (${cells})`, [
    lines.length > 0 ? lines.join('\n') : null,
  ]);
  return `SELECT * FROM ${table}`;
}
