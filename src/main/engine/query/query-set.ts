import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { sameName } from '../compile/data-type.ts';
import { quoteName } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import type { Manifest } from '../write/manifest.ts';
import { withSnapshot } from '../write/snapshot.ts';
import { lakeTables, type Readable, refersTo, viewSql } from './catalog.ts';
import { queryError } from './query-error.ts';
import { firstRows, keepResult, type Query, type QueryRows, viewsFor } from './run-query.ts';
import { Sandbox } from './sandbox.ts';
import { readStatement, type Statement, type TableReference } from './statement.ts';

/** Queries that are answered together, as a dashboard's are. */
interface QuerySet {
  /** The pipeline whose tables a bare name means first. */
  home: string;
  /** Results that the queries name like tables. Each may name those before it, and is worked out once, if needed. */
  views: Record<string, string>;
  queries: readonly string[];
}

/** Answers one of the set's queries. A view keeps the parameters of the first query that needs it. */
export type Ask = (sql: string, params: Query['params'], limit: number) => Promise<QueryRows>;

interface Prepared {
  statement: Statement;
  views: string[];
  tables: [TableReference, Readable][];
}

/** A dashboard asks the same again at every change of a filter or a table. */
const statements = new Map<string, Statement>();

async function prepare(db: Duck, sql: string, home: string, views: string[], catalog: Readable[]) {
  const statement = statements.get(sql) ?? (await readStatement(db, sql));
  statements.set(sql, statement);
  const viewOf = ({ slug, table }: TableReference) => views.find((name) => !slug && sameName(name, table));
  const own = catalog.filter(({ slug }) => slug === home);
  const scopeOf = (name: TableReference) => (own.some((table) => refersTo(name, table)) ? own : catalog);
  const tables = statement.tables
    .filter((name) => !viewOf(name))
    .flatMap((name) => viewsFor({ tables: [name], listsTables: false }, scopeOf(name)));
  return { statement, tables, views: statement.tables.flatMap((name) => viewOf(name) ?? []) };
}

/** Fails only once all have ended, so that no query starts after its sandbox has closed. */
async function allFinished(tasks: Promise<unknown>[]): Promise<void> {
  await Promise.allSettled(tasks);
  await Promise.all(tasks);
}

function answerer(db: Duck, dir: string, set: QuerySet, prepared: Map<string, Promise<Prepared>>): Ask {
  const kept = new Map<string, ReturnType<typeof keepResult>>();
  async function keep(sql: string, params: Query['params'], table: string): ReturnType<typeof keepResult> {
    const { statement, views } = await prepared.get(sql)!;
    for (const name of views) {
      if (!kept.has(name)) kept.set(name, keep(set.views[name]!, params, quoteName(name)));
    }
    await allFinished(views.map((name) => kept.get(name)!));
    return keepResult(db, statement, params, dir, table);
  }
  let answers = 0;
  return async (sql, params, limit) => {
    try {
      return await firstRows(db, await keep(sql, params, `${HIDDEN_PREFIX}answer${++answers}`), limit);
    } catch (error) {
      throw queryError(error);
    }
  };
}

/** Lets `work` ask the set's queries of one version of each table. A query that fails leaves the others standing. */
export function withQuerySet<T>(
  lake: string,
  set: QuerySet,
  signal: AbortSignal,
  work: (ask: Ask) => Promise<T>,
): Promise<T> {
  const names = Object.keys(set.views);
  let read: Readable[] | undefined;

  async function answer(sandbox: Sandbox, db: Duck, manifests: Manifest[]): Promise<T> {
    const catalog = await lakeTables(lake, manifests);
    const clash = names.find((table) => catalog.some((one) => refersTo({ slug: set.home, table }, one)));
    if (clash) throw new ProblemError({ code: 'query', message: `The view "${clash}" has a table's name.` });
    const prepared = new Map<string, Promise<Prepared>>();
    for (const [index, sql] of [...Object.values(set.views), ...set.queries].entries()) {
      if (!prepared.has(sql)) prepared.set(sql, prepare(db, sql, set.home, names.slice(0, index), catalog));
    }
    const tables = (await Promise.allSettled(prepared.values())).flatMap((outcome) =>
      outcome.status === 'fulfilled' ? outcome.value.tables : [],
    );
    read = [...new Set(tables.map(([, readable]) => readable))];
    await sandbox.lock(
      read.flatMap((readable) => readable.files()),
      signal,
    );
    for (const [name, readable] of new Map(
      tables.map((one) => [`${one[0].slug}.${one[0].table}`, one]),
    ).values())
      await db.run(viewSql(name, readable));
    const ask = answerer(db, sandbox.dir, set, prepared);
    const asked: Promise<QueryRows>[] = [];
    try {
      return await work((...given) => (asked[asked.length] = ask(...given)));
    } finally {
      await Promise.allSettled(asked);
    }
  }

  const attempt = (manifests: Manifest[]) =>
    Sandbox.open(async (sandbox) => {
      const result = await sandbox.use(signal, (db) => answer(sandbox, db, manifests));
      await sandbox.close();
      return result;
    });
  return withSnapshot(lake, signal, attempt, (table) => read?.some((one) => refersTo(one, table)) ?? true);
}

/** One of a set's queries as text that runs alone, as in the console. */
export function standalone({ home, views }: Omit<QuerySet, 'queries'>, ownTables: string[], sql: string) {
  const whole = (text: string) => `(\n${text.replace(/[\s;]+$/, '')}\n)`;
  const named = [
    ...ownTables.map(
      (table) => `${quoteName(table)} AS NOT MATERIALIZED (FROM ${quoteName(home)}.${quoteName(table)})`,
    ),
    ...Object.entries(views).map(([name, text]) => `${quoteName(name)} AS ${whole(text)}`),
  ];
  return named.length > 0 ? `WITH ${named.join(',\n')}\nFROM ${whole(sql)}` : sql;
}
