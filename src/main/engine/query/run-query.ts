import { join } from 'node:path';
import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { ResultColumn } from '../../../shared/result.ts';
import { quoteText } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import type { Manifest } from '../write/manifest.ts';
import { withSnapshot } from '../write/snapshot.ts';
import { lakeTables, type Readable, refersTo, resolveTable, viewSql } from './catalog.ts';
import { jsonRow, type JsonValue } from './json-values.ts';
import { queryError } from './query-error.ts';
import { keptRowset, type OpenRowset, type Rowset, wholeOf } from './rowset.ts';
import { Sandbox } from './sandbox.ts';
import { streamText } from './selection.ts';
import { readStatement, type Statement, type TableReference } from './statement.ts';

/** As a search path, under which `SHOW TABLES` shows the tables of all pipelines. */
const EVERY_SCHEMA = `SELECT string_agg('memory."' || schema_name || '"', ',') FROM duckdb_schemas() WHERE database_name = 'memory'`;

export interface Query {
  sql: string;
  /** Values for `$name`. Those that the query does not mention are ignored. */
  params?: Record<string, string | number | boolean | null>;
  /** Files that the user has opened, which the query may read as well. */
  opened?: readonly Readable[];
}

/**
 * Runs a read-only query to its end on one version of each table. The rows wait in their sandbox, on disk where
 * they outgrow memory, so a failure or a commit never leaves a reader with part of a result.
 */
export async function runQuery(lake: string, query: Query, signal: AbortSignal): Promise<OpenRowset> {
  let result: OpenRowset | undefined;
  let statement: Statement | undefined;
  const reads = (table: TableReference) =>
    !statement || statement.listsTables || statement.tables.some((reference) => refersTo(reference, table));

  const attempt = async (manifests: Manifest[]) => {
    await result?.sandbox.close();
    result = undefined;
    return (result = await Sandbox.open((sandbox) =>
      sandbox.use(signal, async (db) => {
        statement = await readStatement(db, query.sql);
        const views = viewsFor(statement, [...(await lakeTables(lake, manifests)), ...(query.opened ?? [])]);
        await sandbox.lock([...new Set(views.flatMap(([, readable]) => readable.files()))], signal);
        for (const [name, readable] of views) await db.run(viewSql(name, readable));
        return { ...(await keepResult(db, statement, query.params, sandbox.dir)), sandbox };
      }),
    ));
  };
  try {
    return await withSnapshot(lake, signal, attempt, reads);
  } catch (error) {
    await result?.sandbox.close();
    throw queryError(error);
  }
}

/** Only what the query names is made readable, so one broken table does not stop queries of the others. */
export function viewsFor(
  statement: Pick<Statement, 'tables' | 'listsTables'>,
  catalog: readonly Readable[],
): [TableReference, Readable][] {
  const listed = statement.listsTables ? catalog : [];
  return [...listed, ...statement.tables].flatMap((name) => {
    const readable = resolveTable(catalog, name);
    return readable ? [[name, readable]] : [];
  });
}

function boundValues({ parameters }: Statement, params: Query['params'] = {}) {
  const missing = parameters.find((name) => !Object.hasOwn(params, name));
  if (missing !== undefined) {
    throw new ProblemError({ code: 'query', message: `The query has no value for $${missing}.` });
  }
  if (parameters.length === 0) return undefined;
  return Object.fromEntries(parameters.map((name) => [name, params[name] ?? null]));
}

/** Runs a statement into a table of the sandbox. */
export async function keepResult(
  db: Duck,
  statement: Statement,
  params: Query['params'],
  dir: string,
  table = `${HIDDEN_PREFIX}result`,
) {
  const select = `FROM (\n${statement.text}\n)`;
  const values = boundValues(statement, params);
  const rows = await db.use(async (connection) => {
    if (!statement.listsTables) {
      return (await connection.runAndReadAll(`CREATE TABLE ${table} AS ${select}`, values)).value(0, 0);
    }
    // A listing goes through a file, or it would show the very table that it is kept in.
    const file = quoteText(join(dir, 'listing.parquet'));
    await connection.run(
      `SET VARIABLE schemas = (${EVERY_SCHEMA}); SET search_path = getvariable('schemas')`,
    );
    await connection.run(`COPY (${select}) TO ${file}`, values);
    return (await connection.runAndReadAll(`CREATE TABLE main.${table} AS FROM ${file}`)).value(0, 0);
  });
  return keptRowset(db, table, Number(rows));
}

export interface QueryRows {
  columns: ResultColumn[];
  /** How many rows the query gave, which may be more than `rows` holds. */
  total: number;
  rows: Record<string, JsonValue>[];
}

/** A result's first `limit` rows as JSON, where a number is text only if a double would lose digits of it. */
export async function firstRows(db: Duck, result: Rowset, limit: number): Promise<QueryRows> {
  const { columns } = result;
  const rows: QueryRows['rows'] = [];
  await streamText(db, wholeOf({ ...result, sql: result.range(0, limit) }), (batch) => {
    rows.push(...batch.map((row) => jsonRow(row, columns)));
  });
  return { columns, total: result.rows, rows };
}
