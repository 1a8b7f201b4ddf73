import { ProblemError } from '../../../shared/problem.ts';
import type { Duck } from '../duck.ts';

/** Table functions that only compute. The others read files or change the database. */
const TABLE_FUNCTIONS = ['range', 'generate_series', 'unnest', 'repeat', 'json_each', 'json_tree'];

/** DuckDB's own databases. A pipeline of the same name has to be told from them. */
const DATABASES = /^(?:memory|system|temp)$/i;

const CATALOG_SCHEMA = 'information_schema';
const NOTHING_MORE = /^(?:[\s;]|--[^\n]*(?:\n|$)|\/\*(?:[^*]|\*(?!\/))*\*\/)*$/;

export interface TableReference {
  slug?: string;
  table: string;
  /** A WITH clause has the same name, so the query may not mean a table of the lake. */
  mayBeOwn?: boolean;
}

/** A query that DuckDB's own parser has found to be a single read. */
export interface Statement {
  /** Without its closing semicolon, so that it can be a subquery. */
  text: string;
  tables: TableReference[];
  /** It asks which tables there are, as `SHOW TABLES` does. */
  listsTables: boolean;
  parameters: string[];
}

/** The parts of DuckDB's syntax tree that say what a query reads. */
interface SyntaxNode {
  type?: unknown;
  /** In bytes. */
  query_location?: number;
  catalog_name?: string;
  schema_name?: string;
  table_name?: string;
  identifier?: string;
  query?: unknown;
  function?: { function_name?: string };
  cte_map?: { map: { key: string }[] };
}

type Parsed =
  | { error: false; statements: SyntaxNode[] }
  | { error: true; error_type: string; error_message: string; position?: string };

export async function readStatement(db: Duck, sql: string): Promise<Statement> {
  const tree = await serialize(db, sql);
  const nodes = [...descendants(onlyStatement(JSON.parse(tree) as Parsed, sql))];
  const ofType = (type: string) => nodes.filter((node) => node.type === type);
  for (const node of ofType('TABLE_FUNCTION')) checkTableFunction(node.function?.function_name ?? '');

  const ownNames = nodes.flatMap((node) => node.cte_map?.map ?? []).map(({ key }) => key.toLowerCase());
  const references = ofType('BASE_TABLE').map((node) => ({
    slug: node.schema_name || undefined,
    table: node.table_name ?? '',
  }));
  const inCatalog = ({ slug }: TableReference) => slug?.toLowerCase() === CATALOG_SCHEMA;
  return {
    text: qualified(await withoutTerminator(db, sql, tree), ofType('BASE_TABLE')),
    tables: references
      .filter((reference) => !inCatalog(reference))
      .map((reference) => ({
        ...reference,
        mayBeOwn: !reference.slug && ownNames.includes(reference.table.toLowerCase()),
      })),
    listsTables: references.some(inCatalog) || ofType('SHOW_REF').some((node) => !node.query),
    parameters: [...new Set(ofType('VALUE_PARAMETER').map((node) => node.identifier ?? ''))],
  };
}

async function serialize(db: Duck, sql: string): Promise<string> {
  const [row] = await db.rows<{ tree: string }>('SELECT json_serialize_sql($1::VARCHAR) AS tree', [sql]);
  // Constants that JSON has no word for do not matter here.
  return row!.tree.replaceAll(/"value":-?(?:Infinity|NaN)/g, '"value":null');
}

function onlyStatement(parsed: Parsed, sql: string): SyntaxNode {
  if (parsed.error && parsed.error_type === 'parser') {
    const hyphenated = parsed.error_message.endsWith('near "-"');
    throw new ProblemError({
      code: 'query',
      message: `The query cannot be read: ${parsed.error_message}.`,
      hint: hyphenated ? 'Put a name that has a hyphen in double quotes: "my-bank".transactions.' : undefined,
      line: Array.from(sql)
        .slice(0, Number(parsed.position ?? 0))
        .join('')
        .split('\n').length,
    });
  }
  if (parsed.error) {
    throw new ProblemError({
      code: 'read-only',
      message: 'Queries are read-only: only SELECT, DESCRIBE, SUMMARIZE and SHOW can run.',
      hint: /\bpivot\b/i.test(sql) ? 'A PIVOT has to list its values: ON year IN (2025, 2026).' : undefined,
    });
  }
  const [statement, ...more] = parsed.statements;
  if (!statement) throw new ProblemError({ code: 'query', message: 'The query is empty.' });
  if (more.length > 0) throw new ProblemError({ code: 'query', message: 'Run one statement at a time.' });
  return statement;
}

function checkTableFunction(name: string): void {
  if (TABLE_FUNCTIONS.includes(name.toLowerCase())) return;
  throw new ProblemError({
    code: 'read-only',
    message: `${name}() is not allowed: a query can read only the lake's tables and files opened in the viewer.`,
    hint: 'Name a table as <pipeline>.<table>. SHOW ALL TABLES lists them.',
  });
}

function* descendants(value: unknown): Generator<SyntaxNode> {
  const pending = [value];
  for (const item of pending) {
    if (typeof item !== 'object' || item === null) continue;
    yield item;
    for (const child of Object.values(item)) pending.push(child);
  }
}

function qualified(sql: string, tables: readonly SyntaxNode[]): string {
  const bytes = Buffer.from(sql);
  const clashing = tables.filter((node) => !node.catalog_name && DATABASES.test(node.schema_name ?? ''));
  const starts = [...new Set(clashing.map((node) => node.query_location!))].toSorted((a, b) => a - b);
  return [0, ...starts].map((start, index) => bytes.toString('utf8', start, starts[index])).join(' memory.');
}

/** A semicolon may also stand in a string or a comment; the parser says whether the query is whole without it. */
async function withoutTerminator(db: Duck, sql: string, tree: string): Promise<string> {
  for (const { index } of sql.matchAll(/;/g)) {
    const text = sql.slice(0, index);
    if (NOTHING_MORE.test(sql.slice(index)) && (await serialize(db, text)) === tree) return text;
  }
  return sql;
}
