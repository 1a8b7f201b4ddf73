import { type Dialect, dialectOf, hostOf } from '../../../shared/config/hosts.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { type Connection, reasonOf, timedOut } from '../connection.ts';
import type { RowFile } from '../row-file.ts';
import type { Driver } from './driver.ts';

const DRIVERS: Record<Dialect, () => Promise<{ query: Driver }>> = {
  postgres: () => import('./postgres.ts'),
  mysql: () => import('./mysql.ts'),
  sqlite: () => import('./sqlite.ts'),
};

const COMMENTS_AND_TEXT = /--.*|^\s*#.*|\/\*(?![!M])[^]*?\*\/|'[^']*'/gm;
const QUERY = /^[\s(]*(select|with|values|table|show)\b/i;
const WRITES_A_FILE = /\binto\s+(outfile|dumpfile)\b/i;

/** A read-only transaction guards the tables. This keeps out what it lets through, such as COPY and SET. */
export function checkIsQuery(sql: string): void {
  const bare = sql.replaceAll(COMMENTS_AND_TEXT, ' ');
  if (QUERY.test(bare) && !WRITES_A_FILE.test(bare)) return;
  throw new ProblemError({
    code: 'sql',
    message: 'An import is read-only: its query must be one SELECT, which writes nothing.',
  });
}

/** Streams a query's rows from a database to `rows`. */
export async function queryDirectly(
  connectionString: string,
  sql: string,
  rows: RowFile,
  connection: Connection,
): Promise<void> {
  const address = connection.secrets.fillAddress(connectionString).trim();
  const dialect = dialectOf(address);
  if (!dialect) {
    throw new ProblemError({
      code: 'bad-address',
      message: 'The connection string must start with postgres://, mysql:// or sqlite:.',
    });
  }
  const database =
    dialect === 'sqlite' ? 'The database' : `The database at ${hostOf(address) ?? 'that address'}`;
  const { query } = await DRIVERS[dialect]();
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), connection.timeoutSeconds * 1000);
  const signal = AbortSignal.any([connection.signal, silence.signal]);
  try {
    signal.throwIfAborted();
    let declared = false;
    for await (const batch of query(address, sql, { ...connection, signal })) {
      timer.refresh();
      if (!declared) for (const column of batch.columns) rows.declare(column.name, column.declared);
      declared = true;
      for (const row of batch.rows) rows.addValues(row);
      connection.progress({ stage: `Fetched ${rows.rows.toLocaleString('en')} rows` });
      if (rows.rows >= (connection.sample ?? Infinity)) break;
    }
  } catch (error) {
    if (silence.signal.aborted) throw timedOut(database, connection);
    if (error instanceof ProblemError) throw error;
    throw new ProblemError({ code: 'sql', message: `${database} could not be read: ${reasonOf(error)}` });
  } finally {
    clearTimeout(timer);
  }
}
