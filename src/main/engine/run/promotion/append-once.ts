import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import {
  BOOL,
  type Column,
  type DataType,
  decimal,
  findColumn,
  sameType,
  sqlType,
  STRING,
} from '../../compile/data-type.ts';
import {
  call,
  column,
  type Expr,
  LINES_PER_FILE,
  literal,
  ORIGIN,
  tryCast,
  when,
} from '../../compile/expr.ts';
import { currentOrder, orderTemplate, type Relation, withHidden } from '../../compile/plan.ts';
import { quoteColumn } from '../../compile/quote.ts';
import { sparkCast } from '../../compile/spark/cast.ts';
import { encodedRow } from '../../compile/steps/identity.ts';
import type { Manifest } from '../../write/manifest.ts';
import { damagedParts, tableSql } from '../../write/table-files.ts';
import type { RunContext } from '../run-context.ts';
import { attachmentScan } from '../stored/id-mappings.ts';
import type { StoredTable } from '../stored/stored-table.ts';
import { holdsAll, widenedValue } from '../stored/table-shape.ts';

/*
 * An append adds each source row once. A row is known by its file, its values, and how many equal rows stand before
 * it there, so a file may grow, be sorted or be renamed. A mapped table's row is also known by its line in one
 * version of its file, so its mapping may change. What has been added is committed with the table.
 */

/** Numbers are sorted, compared and stored much faster than text. A place is negative, and an identity is not. */
const MARK = decimal(38, 0);
const IDENTITY: Column = { name: `${HIDDEN_PREFIX}identity`, type: MARK };
const PLACE: Column = { name: `${HIDDEN_PREFIX}place`, type: MARK };
/** A row with either of these noted has been added. */
export const MARKS = [IDENTITY, PLACE];

/** As much of a text's MD5 as a mark can hold, with room to add to it. */
const hashed = (value: Expr) => call(MARK, '(md5_number(#0) >> 2)::HUGEINT', value);

/** A value as the text that it had in its column's former type, if that type could hold it. */
function spelledAsBefore(value: Expr, former: DataType): Expr {
  if (sameType(value.type, former)) return sparkCast(value, STRING);
  const before = tryCast(value, former);
  const fits = call(BOOL, '#0 = #1', widenedValue(before, value.type), value);
  return when(fits, sparkCast(before, STRING), sparkCast(value, STRING));
}

/**
 * Adds IDENTITY. `known` are the columns that it was first made from: a column added since does not count. Where
 * the input `mayWiden`, as an import's table does by itself, a column may have taken a wider type or its first one.
 */
export function identified(input: Relation, known: Column[], fileId: Expr, mayWiden: boolean): Relation {
  const values = known.map(({ name, type }) => {
    const now = findColumn(input.columns, name);
    const widened = now && mayWiden && (type.kind === 'string' || holdsAll(now.type, type));
    if (now && (widened || sameType(now.type, type))) return spelledAsBefore(column(now), type);
    throw new ProblemError({
      code: 'source-changed',
      message: `The source's column "${name}" is gone or has another type, so rows that were appended cannot be told from new ones.`,
      hint: 'Declare it as before, and cast or drop it in a step. Or append to a new table.',
    });
  });
  const framed = values.map((_, index) => `, strlen(#${index}), ':', #${index}`).join('');
  const content = call(
    MARK,
    '#0 + (#1::HUGEINT << 64)',
    hashed(call(STRING, `concat(''${framed})`, ...values)),
    fileId,
  );
  const order = currentOrder(input);
  const expr = call(
    MARK,
    `(#0 + row_number() OVER (PARTITION BY #0 ${orderTemplate(order, 1)}))::${sqlType(MARK)}`,
    content,
    ...order.map((key) => key.expr),
  );
  return withHidden(input, [{ name: IDENTITY.name, expr }]);
}

/** Adds PLACE. `version` numbers the content of a row's file, and is 0 for a row that no mapping made. */
export function placed(input: Relation, version: Expr | undefined): Relation {
  const order = currentOrder(input);
  const line = `#1 % ${LINES_PER_FILE}`;
  const nth = `row_number() OVER (PARTITION BY #0, ${line} ${orderTemplate(order, 2)})`;
  // Once a line gives more rows or fewer, there is no telling which is which.
  const all = `count(*) OVER (PARTITION BY #0, ${line})`;
  const packed = `(#0::HUGEINT << 94) + ((${line})::HUGEINT << 62) + (${nth} << 31) + ${all}`;
  const template = `CASE WHEN #0 > 0 THEN -(${packed})::${sqlType(MARK)} END`;
  const expr = version
    ? call(MARK, template, version, column(ORIGIN), ...order.map((key) => key.expr))
    : literal(MARK, null);
  return withHidden(input, [{ name: PLACE.name, expr }]);
}

/** A right join gives rows that no source row stands behind; they are known by their `stable` columns. */
export const fullyIdentified = (result: Relation, stable: Column[]) =>
  withHidden(result, [
    {
      name: IDENTITY.name,
      expr: call(MARK, `coalesce(#0, #1::${sqlType(MARK)})`, column(IDENTITY), hashed(encodedRow(stable))),
    },
  ]);

/**
 * Deletes from a DuckDB table the rows that were added before, notes the rest as added, and counts the former.
 * The notes do not hold for a table that it takes over or that has lost a file, whose rows are instead recognised by
 * the `takenOver` columns.
 */
export async function deleteAdded(
  run: RunContext,
  table: StoredTable<unknown>,
  promotion: string,
  rows: string,
  takenOver: Column[] | undefined,
): Promise<number> {
  const name = `appended ${promotion}`;
  const added = table.previous?.attachments[name];
  const marksOf = ({ name: mark }: Column) =>
    `SELECT ${mark} AS ${IDENTITY.name} FROM ${rows} WHERE ${mark} IS NOT NULL`;
  const marks = MARKS.map(marksOf).join(' UNION ALL ');
  if (!added || takenOver) {
    await table.attach(name, [IDENTITY], marks);
    return table.previous && takenOver ? deleteStored(run, table.previous, rows, takenOver) : 0;
  }
  const before = `SELECT ${IDENTITY.name} FROM ${attachmentScan(run.lake, added)}`;
  const isPlace = `${IDENTITY.name} < 0`;
  const fresh = await run.db.keep(`FROM (${marks}) ANTI JOIN (${before}) USING (${IDENTITY.name})`);
  // A place in an earlier version of a file is of no more use.
  if (fresh.rows > 0)
    await table.attach(
      name,
      [IDENTITY],
      `${before} WHERE NOT ${isPlace} UNION ALL FROM ${fresh.table} WHERE NOT ${isPlace} UNION ALL ${marksOf(PLACE)}`,
    );
  return run.db.run(
    `DELETE FROM ${rows} WHERE ${MARKS.map((mark) => `${mark.name} NOT IN (FROM ${fresh.table}) AND ${mark.name} IS NOT NULL`).join(' OR ')}`,
  );
}

/** Deletes as many copies of each row as the table has, as after a promotion was renamed or changed its mode. */
async function deleteStored(
  { db, lake }: RunContext,
  manifest: Manifest,
  rows: string,
  compared: Column[],
): Promise<number> {
  const common = compared.filter(({ name }) => findColumn(manifest.columns, name));
  const damaged = damagedParts(lake, manifest);
  const parts = manifest.parts.filter((part) => !damaged.includes(part));
  if (common.length === 0 || parts.length === 0) return 0;
  const content = `to_json([${common.map(({ name }) => `${quoteColumn(name)}::VARCHAR`).join(', ')}])`;
  return db.run(
    `DELETE FROM ${rows} WHERE rowid IN (
       SELECT place FROM (SELECT rowid, ${content}, row_number() OVER (PARTITION BY ${content} ORDER BY rowid) FROM ${rows}) AS incoming(place, content, nth)
       JOIN (SELECT ${content}, count(*) FROM (${tableSql(lake, manifest, parts)}) GROUP BY 1) AS stored(content, copies) USING (content)
       WHERE nth <= copies)`,
  );
}
