import type { Completion, CompletionContext } from '@codemirror/autocomplete';
import { PostgreSQL, sql, SQLDialect, type SQLNamespace } from '@codemirror/lang-sql';
import type { CatalogTable } from '../../../shared/api/queries.ts';
import { sqlName } from '../viewer/sql-name.ts';

/** PostgreSQL's own list has hundreds of words that no query here can use, and they crowd out the columns. */
const KEYWORDS = `all and anti as asc asof between by case cast cross desc describe distinct else end except exclude
  exists filter first following from full group having ilike in inner intersect interval is join last left like limit
  not nulls offset on or order outer over partition pivot preceding qualify range recursive replace right rows select
  semi show summarize then unbounded union unpivot using values when where window with`;

const FUNCTIONS = `abs avg ceil coalesce concat contains count current_date date_diff date_trunc floor greatest lag lead
  least length lower max median min nullif rank regexp_extract regexp_matches round row_number starts_with strftime
  string_agg substring sum trim upper`;

const words = (text: string) => text.replaceAll(/\s+/g, ' ');

const DUCKDB = SQLDialect.define({
  ...PostgreSQL.spec,
  keywords: words(KEYWORDS),
  builtin: words(FUNCTIONS),
  types: 'bigint boolean decimal double integer varchar',
});

const columnsOf = ({ columns }: CatalogTable) =>
  columns.map(({ name, type }): Completion => ({
    label: name,
    apply: sqlName(name),
    detail: type?.toLowerCase(),
    type: 'property',
    boost: 2,
  }));

function namespaceOf(tables: readonly CatalogTable[]): SQLNamespace {
  const entries = tables.flatMap((table) => {
    const isUnique = tables.filter((other) => other.table === table.table).length === 1;
    const bare = table.table.replaceAll('.', '\\.');
    const names = [...(table.slug ? [`${table.slug}.${bare}`] : []), ...(isUnique ? [bare] : [])];
    return names.map((name) => [name, columnsOf(table)] as const);
  });
  return Object.fromEntries(entries);
}

/** Offers the columns of the tables that the text names, wherever the cursor is but after a dot. */
const namedColumns = (tables: readonly CatalogTable[]) => (context: CompletionContext) => {
  const word = context.matchBefore(/[\w.'"]*/);
  if (!word || /[.'"]/.test(word.text) || (!word.text && !context.explicit)) return null;
  const text = context.state.doc.toString().toLowerCase();
  const options = tables.filter(({ table }) => text.includes(table.toLowerCase())).flatMap(columnsOf);
  return { from: word.from, options, validFor: /^\w*$/ };
};

export const sqlLanguage = (tables: readonly CatalogTable[]) => [
  sql({ dialect: DUCKDB, schema: namespaceOf(tables), upperCaseKeywords: true }),
  DUCKDB.language.data.of({ autocomplete: namedColumns(tables) }),
];
