import { availableParallelism, totalmem } from 'node:os';
import { type DuckDBConnection, DuckDBInstance, type DuckDBValue } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { HIDDEN_PREFIX } from '../../shared/config/names.ts';
import { registerScalarFunctions } from './scalar-functions.ts';

/** One interrupt sent just as a query starts is lost, so it is repeated until the query settles. */
const INTERRUPT_EVERY_MS = 20;

const NODE_POOL_THREADS = 4;

let tablesNamed = 0;

const dropSql = (table: string) => `DROP VIEW IF EXISTS ${table}_view; DROP TABLE IF EXISTS ${table}`;

/** An in-memory DuckDB that never fetches an extension. `spillDir` takes what does not fit in memory. */
export async function openInstance(
  spillDir: string,
  settings: Record<string, string> = {},
): Promise<DuckDBInstance> {
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    temp_directory: spillDir,
    ...settings,
  });
  await registerScalarFunctions(instance);
  return instance;
}

/** Work is held to a small memory limit and spills. What cannot spill gets half of the machine's memory instead. */
async function runWithRoom(connection: DuckDBConnection, sql: string, values?: DuckDBValue[]) {
  try {
    return await connection.runAndReadAll(sql, values);
  } catch (error) {
    if (!(error as Error).message.startsWith('Out of Memory')) throw error;
    await connection
      .run(`SET memory_limit = '${Math.round(totalmem() / 2)}B'`)
      .catch(() => Promise.reject(error));
    return connection.runAndReadAll(sql, values);
  }
}

/** The queries of one piece of work. They may run side by side, stop with `signal`, and share its tables. */
export class Duck {
  readonly #instance: DuckDBInstance;
  readonly #signal: AbortSignal;
  readonly #limit = pLimit(availableParallelism() + 1);
  readonly #idle: DuckDBConnection[] = [];
  readonly #running = new Set<Promise<unknown>>();
  readonly #tables = new Set<string>();
  /** The table behind each view. */
  readonly #bases = new Map<string, string>();

  constructor(instance: DuckDBInstance, signal: AbortSignal) {
    this.#instance = instance;
    this.#signal = signal;
  }

  /** Lends a connection, for what `run` and `rows` cannot do. */
  async use<T>(work: (connection: DuckDBConnection) => Promise<T>): Promise<T> {
    const task = this.#limit(async () => {
      this.#signal.throwIfAborted();
      const connection = this.#idle.pop() ?? (await this.#instance.connect());
      const watch = setInterval(() => this.#signal.aborted && connection.interrupt(), INTERRUPT_EVERY_MS);
      try {
        return await work(connection);
      } catch (error) {
        this.#signal.throwIfAborted();
        throw error;
      } finally {
        clearInterval(watch);
        this.#idle.push(connection);
      }
    });
    this.#running.add(task);
    return task.finally(() => this.#running.delete(task));
  }

  /** Runs a statement, and gives the number of rows that it wrote. */
  run(sql: string, values?: DuckDBValue[]): Promise<number> {
    return this.use(async (connection) => {
      const [[count] = []] = (await runWithRoom(connection, sql, values)).getRows();
      return Number(count ?? 0);
    });
  }

  /** Rows as JSON values: BIGINT, DECIMAL and dates arrive as text, so cast a count to DOUBLE. */
  rows<Row>(sql: string, values?: DuckDBValue[]): Promise<Row[]> {
    return this.use(
      async (connection) => (await runWithRoom(connection, sql, values)).getRowObjectsJson() as Row[],
    );
  }

  /**
   * For many small queries side by side. Each then keeps to its own thread, where otherwise the threads would spin
   * waiting for each other. Node has four for them, so a larger machine is better off without.
   */
  async apart<T>(work: () => Promise<T>): Promise<T> {
    if (availableParallelism() > NODE_POOL_THREADS) return work();
    await this.run('SET threads = 1');
    try {
      return await work();
    } finally {
      await this.settle();
      await this.#idle[0]?.run('RESET threads');
    }
  }

  /** A fresh name for a table, which `close` drops. */
  tableName(): string {
    const name = `${HIDDEN_PREFIX}t${++tablesNamed}`;
    this.#tables.add(name);
    return name;
  }

  /** Keeps a query's rows, in their order, and gives the name of the table that holds them. */
  async keep(query: string): Promise<{ table: string; rows: number }> {
    const table = this.tableName();
    return { table, rows: await this.run(`CREATE TABLE ${table} AS ${query}`) };
  }

  /** A view of a kept table with `replacement`, such as `x + 1 AS x`. It has the table's rowids and stands in for it. */
  async replacing(table: string, replacement: string): Promise<string> {
    const view = `${table}_view`;
    await this.run(`CREATE VIEW ${view} AS SELECT * REPLACE (${replacement}), rowid FROM ${table}`);
    this.#bases.set(view, table);
    return view;
  }

  /** Gives the number of rows that went. The others keep their rowids. */
  delete(table: string, condition: string): Promise<number> {
    const base = this.#bases.get(table);
    return this.run(
      base
        ? `DELETE FROM ${base} WHERE rowid IN (SELECT rowid FROM ${table} WHERE ${condition})`
        : `DELETE FROM ${table} WHERE ${condition}`,
    );
  }

  async drop(given: string): Promise<void> {
    const table = this.#bases.get(given) ?? given;
    if (this.#tables.delete(table)) await this.run(dropSql(table));
  }

  /** Waits for the queries that are under way, as after one of several has failed. */
  async settle(): Promise<void> {
    await Promise.allSettled(this.#running);
  }

  /** Waits for its queries first: a process that exits during one is aborted. */
  async close(): Promise<void> {
    await this.settle();
    const connection = this.#idle.pop() ?? (await this.#instance.connect());
    for (const table of this.#tables) await connection.run(dropSql(table));
    for (const open of [connection, ...this.#idle.splice(0)]) open.closeSync();
  }
}
