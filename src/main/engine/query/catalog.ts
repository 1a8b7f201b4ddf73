import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { type Column, sameName, sqlType } from '../compile/data-type.ts';
import { outwardList } from '../compile/emit-plan.ts';
import { quoteName } from '../compile/quote.ts';
import { listManifests, type Manifest } from '../write/manifest.ts';
import { emptySql, partPath, type TableName, tableSql } from '../write/table-files.ts';
import { unwrittenTables } from './declared-tables.ts';
import type { TableReference } from './statement.ts';

/** What a query can name: a table of the lake, or an opened file, which has no slug. */
export interface Readable {
  slug?: string;
  table: string;
  columns: { name: string; type?: string }[];
  files(): string[];
  sql(): string;
}

const fullName = ({ slug, table }: TableReference) => (slug ? `${slug}.${table}` : table);

const inSqlTypes = (columns: readonly Column[]) =>
  columns.map(({ name, type }) => ({ name, type: sqlType(type) }));

/** Every table of the lake. One that no run has written yet is empty. */
export async function lakeTables(lake: string, manifests: readonly Manifest[]): Promise<Readable[]> {
  const written = manifests.map((manifest) => ({
    slug: manifest.slug,
    table: manifest.table,
    columns: inSqlTypes(manifest.columns),
    files: () => manifest.parts.map((part) => partPath(lake, manifest, part)),
    sql: () => `SELECT ${outwardList(manifest.columns)} FROM (${tableSql(lake, manifest)})`,
  }));
  const waiting = (await unwrittenTables(lake, manifests)).map(({ columns, ...name }) => ({
    ...name,
    columns: inSqlTypes(columns),
    files: () => [],
    sql: () => `SELECT ${outwardList(columns)} FROM (${emptySql(columns)})`,
  }));
  return [...written, ...waiting];
}

export const refersTo = (reference: TableReference, { slug, table }: TableReference) =>
  sameName(reference.table, table) && (!reference.slug || sameName(reference.slug, slug ?? ''));

/** The one table that a name means; undefined if it can only mean one of the query's own. */
export function resolveTable(catalog: readonly Readable[], reference: TableReference): Readable | undefined {
  const found = catalog.filter((readable) => refersTo(reference, readable));
  if (found.length === 1) return found[0];
  if (reference.mayBeOwn) return undefined;
  if (found.length > 1) {
    throw new ProblemError({
      code: 'ambiguous-table',
      message: `More than one pipeline has a table named "${reference.table}".`,
      hint: `Say which: ${found.map(fullName).join(' or ')}.`,
    });
  }
  const known = catalog.map((readable) => (reference.slug ? fullName(readable) : readable.table));
  throw new ProblemError({
    code: 'unknown-table',
    message: `The lake has no table named "${fullName(reference)}".`,
    hint: suggest(fullName(reference), [...new Set(known)]) ?? 'It has no tables yet: run a pipeline first.',
  });
}

/** The table that a person means by `<slug>.<table>` or a bare name. */
export async function findTable(lake: string, typed: string): Promise<TableName> {
  const dot = typed.indexOf('.');
  const reference =
    dot === -1 ? { table: typed } : { slug: typed.slice(0, dot), table: typed.slice(dot + 1) };
  const { slug, table } = resolveTable(await lakeTables(lake, listManifests(lake)), reference)!;
  return { slug: slug!, table };
}

/** Makes a table answer to a name. */
export function viewSql({ slug, table }: TableReference, readable: Readable): string {
  const schema = `memory.${quoteName(slug ?? 'main')}`;
  return `CREATE SCHEMA IF NOT EXISTS ${schema};
    CREATE OR REPLACE VIEW ${schema}.${quoteName(table)} AS ${readable.sql()}`;
}
