import type { Counts } from '../../../../shared/run.ts';
import type { Column } from '../../compile/data-type.ts';
import { columnList } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { quoteColumn } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import type { Part } from '../../write/manifest.ts';
import { partitionValuesSql, type TableShape } from '../../write/shares.ts';

/** Two DuckDB tables with the shape's columns and ORIGIN: stored rows that may be affected, and new rows. */
export interface Meeting {
  db: Duck;
  shape: TableShape;
  old: string;
  incoming: string;
  /** The columns that count in deciding whether a row has changed. */
  compared: Column[];
}

/** How a merge matches rows, and the columns that a match changes. */
export interface Merging {
  keys: Column[];
  updated: Column[];
}

export interface Met {
  /** The table that now has the rows of the `changed` partitions. */
  table: string;
  changed: Part['values'][];
  counts: Partial<Counts>;
}

/**
 * A row's values as one number that can be summed. DuckDB's hash does not tell an empty list from a null one, and
 * takes in the last of several columns unmixed.
 */
export function contentHash(columns: Column[]): string {
  const nested = ['array', 'map', 'struct'];
  const values = columns.map(
    ({ name, type }) => quoteColumn(name) + (nested.includes(type.kind) ? '::VARCHAR' : ''),
  );
  return `hash(hash(${values.join(', ') || 0}))`;
}

const partitionsOf = async ({ db, shape }: Meeting, from: string) =>
  (
    await db.rows<{ values: Part['values'] }>(
      `SELECT DISTINCT ${partitionValuesSql(shape)} AS "values" FROM ${from}`,
    )
  ).map(({ values }) => values);

const insert = ({ db, shape, old }: Meeting, from: string) =>
  db.run(`INSERT INTO ${old} SELECT ${columnList([...shape.columns, ORIGIN])} FROM ${from}`);

export async function append(meeting: Meeting): Promise<Met> {
  const changed = await partitionsOf(meeting, meeting.incoming);
  return { table: meeting.old, changed, counts: { rows_inserted: await insert(meeting, meeting.incoming) } };
}

/** The incoming keys are unique and not null. */
export async function merge(meeting: Meeting, { keys, updated }: Merging): Promise<Met> {
  const { db, old, incoming, compared } = meeting;
  const both = (columns: Column[], operator: string) =>
    columns.map(({ name }) => `o.${quoteColumn(name)} ${operator} n.${quoteColumn(name)}`);
  const differs = [
    'false',
    ...both(
      updated.filter((column) => compared.includes(column)),
      'IS DISTINCT FROM',
    ),
  ].join(' OR ');
  const { table: pairs } = await db.keep(
    `SELECT n.rowid AS new_row, o.rowid AS old_row FROM ${incoming} n LEFT JOIN ${old} o ON ${both(keys, '=').join(' AND ')}
     WHERE o.rowid IS NULL OR ${differs}`,
  );
  const matched = `${old} WHERE rowid IN (SELECT old_row FROM ${pairs})`;
  const unmatched = `${incoming} WHERE rowid IN (SELECT new_row FROM ${pairs} WHERE old_row IS NULL)`;
  // An update may move a row, which changes the partition that it leaves as well.
  const changed = [...(await partitionsOf(meeting, matched)), ...(await partitionsOf(meeting, unmatched))];
  const keysAfter = meeting.shape.columns.map(
    (column) => `${updated.includes(column) ? 'n' : 'o'}.${quoteColumn(column.name)}`,
  );
  const pairedRows = `${pairs} p JOIN ${incoming} n ON n.rowid = p.new_row`;
  changed.push(
    ...(await partitionsOf(
      meeting,
      `(SELECT ${keysAfter.join(', ')} FROM ${pairedRows} JOIN ${old} o ON o.rowid = p.old_row)`,
    )),
  );

  const assignments = [...updated, ORIGIN].map(({ name }) => `${quoteColumn(name)} = n.${quoteColumn(name)}`);
  const rows_updated = await db.run(
    `UPDATE ${old} o SET ${assignments.join(', ')} FROM ${pairedRows} WHERE o.rowid = p.old_row`,
  );
  const rows_inserted = await insert(meeting, `${unmatched} ORDER BY rowid`);
  const rows_unchanged = (await db.run(`SELECT count(*) FROM ${incoming}`)) - rows_updated - rows_inserted;
  return { table: old, changed, counts: { rows_inserted, rows_updated, rows_unchanged } };
}

/** Replaces the old rows with the incoming ones, in those partitions where they are not the same rows. */
export async function overwrite(
  { db, shape, old, incoming, compared }: Meeting,
  withOthers: boolean,
): Promise<Met> {
  const values = partitionValuesSql(shape);
  // Other partitions are open only when the table changes shape, and then they are written along with the new rows.
  if (withOthers) {
    const others = `${old} WHERE to_json(${values}) NOT IN (SELECT DISTINCT to_json(${values}) FROM ${incoming})`;
    await db.run(`INSERT INTO ${incoming} BY NAME SELECT * FROM ${others} ORDER BY rowid`);
  }
  const side = (table: string, sign: number) =>
    `SELECT ${values} AS "values", ${contentHash(compared)} AS content, ${sign} AS side FROM ${table}`;
  const partitions = await db.rows<{ values: Part['values']; added: number; removed: number; rows: number }>(
    `SELECT "values", sum(greatest(net, 0))::DOUBLE AS added, sum(greatest(-net, 0))::DOUBLE AS removed, sum(now)::DOUBLE AS "rows"
     FROM (SELECT "values", sum(side) AS net, count_if(side = 1) AS now FROM (${side(incoming, 1)} UNION ALL ${side(old, -1)}) GROUP BY "values", content)
     GROUP BY 1`,
  );
  const total = (key: 'added' | 'removed' | 'rows') =>
    partitions.reduce((sum, partition) => sum + partition[key], 0);
  return {
    table: incoming,
    changed: partitions.filter(({ added, removed }) => added + removed > 0).map(({ values }) => values),
    counts: {
      rows_inserted: total('added'),
      rows_removed: total('removed'),
      rows_unchanged: total('rows') - total('added'),
    },
  };
}
