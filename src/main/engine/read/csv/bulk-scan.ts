import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { BOOL, type Column, INT32, INT64, STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import { columnList } from '../../compile/emit-plan.ts';
import {
  call,
  column,
  type Expr,
  holes,
  LINES_PER_FILE,
  literal,
  type NamedExpr,
  ORIGIN,
  text,
} from '../../compile/expr.ts';
import { quotePaths, quoteText } from '../../compile/quote.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { RawFile } from '../list-files.ts';
import type { Ranked, Stream } from '../source-reader.ts';
import type { Layout } from './layout.ts';

/** A raw file made ready for DuckDB. */
export interface Sheet<File = Ranked<Pick<RawFile, 'options'>>> {
  file: File;
  /** Its text as UTF-8. */
  path: string;
  layout: Layout;
  /** How many records a scan must find: one for each line below the header. */
  records: number;
  /** A tidied copy has no header, and ends each record with its line in the raw file. */
  tidied?: true;
}

/** What a scan makes of a record's cells, which are in the schema's order. `odd` asks for a closer reading. */
export type Reading = (cells: Expr[], sheet: Sheet) => { outputs: NamedExpr[]; odd: Expr };

export interface Scanned<S = Sheet> {
  /** Queries for the rows of the sheets that were read, each with ORIGIN. */
  queries: string[];
  /** Whether the queries, one after the other, give ingest order. */
  inOrder: boolean;
  /** Left out, since some value was odd. */
  odd: S[];
  /** Left out, since lines and records do not pair off: there are blank, ragged or wrapped ones. */
  irregular: S[];
}

const [SHEET, LINE, FLAW] = ['sheet', 'line', 'flaw'].map((name) => HIDDEN_PREFIX + name) as [
  string,
  string,
  string,
];
const FLAWS = { none: 0, odd: 1, irregular: 2 };

/**
 * Reads many files in one scan. DuckDB gives no line numbers and drops what it cannot parse, so each file's records
 * are counted against its lines. Where they agree, nothing was dropped and a row's place gives its line.
 */
export async function bulkScan<S extends Sheet>(
  run: RunContext,
  sheets: S[],
  columns: Column[],
  reading: Reading,
): Promise<Scanned<S>> {
  const groups = [
    ...Map.groupBy(
      sheets.filter(({ records }) => records > 0),
      groupKey,
    ).values(),
  ];
  const ordered = groups.flat();
  if (ordered.length === 0) return { queries: [], inOrder: true, odd: [], irregular: [] };
  const withLines = ordered.some(({ tidied }) => tidied);

  let table: string;
  try {
    const selects = groups.map((group) => groupSql(group, ordered.indexOf(group[0]!), reading, withLines));
    ({ table } = await run.db.keep(selects.join(' UNION ALL ')));
  } catch (error) {
    if (
      !/^(Invalid Input|Conversion) Error/.test((error as Error).message) ||
      ordered.every(({ tidied }) => tidied)
    )
      throw error;
    if (ordered.length === 1) return { queries: [], inOrder: true, odd: [], irregular: ordered };
    const half = ordered.length >> 1;
    const a = await bulkScan(run, ordered.slice(0, half), columns, reading);
    const b = await bulkScan(run, ordered.slice(half), columns, reading);
    return {
      queries: [...a.queries, ...b.queries],
      inOrder: false,
      odd: [...a.odd, ...b.odd],
      irregular: [...a.irregular, ...b.irregular],
    };
  }

  const tallies = await run.db.rows<{ sheet: number; rows: number; first: number; flaw: number }>(
    `SELECT ${SHEET} AS sheet, count(*)::DOUBLE AS "rows", min(rowid)::DOUBLE AS "first", max(${FLAW}) AS flaw FROM ${table} GROUP BY 1`,
  );
  const tallyOf = new Map(tallies.map((tally) => [ordered[tally.sheet]!, tally]));
  const flawOf = (sheet: S) =>
    tallyOf.get(sheet)?.rows === sheet.records ? tallyOf.get(sheet)!.flaw : FLAWS.irregular;
  const having = (flaw: number) => ordered.filter((sheet) => flawOf(sheet) === flaw);

  const starts = ordered.map((sheet) => {
    if (flawOf(sheet) !== FLAWS.none) return null;
    const offset = sheet.tidied ? 0 : sheet.layout.headerEnd + 1 - tallyOf.get(sheet)!.first;
    return sheet.file.rank * LINES_PER_FILE + offset;
  });
  const origin = `${bySheet(starts)} + ${withLines ? `coalesce(${LINE}, rowid)` : 'rowid'}`;
  const sound = having(FLAWS.none);
  const only = sound.length < ordered.length ? ` WHERE ${ORIGIN.name} IS NOT NULL` : '';
  if (sound.length === 0) await run.db.drop(table);
  return {
    queries:
      sound.length > 0
        ? [`SELECT ${columnList(columns)}, ${origin} AS ${ORIGIN.name} FROM ${table}${only}`]
        : [],
    inOrder: sound.every(({ file }, index) => index === 0 || sound[index - 1]!.file.rank < file.rank),
    odd: having(FLAWS.odd),
    irregular: having(FLAWS.irregular),
  };
}

export const haveOneLayout = (sheets: Sheet[]) => new Set(sheets.map(groupKey)).size === 1;

/** The same scan as a stream, for sheets of one layout. A flawed row's ORIGIN is null. */
export function streamScan(sheets: Sheet[], columns: Column[], reading: Reading): Omit<Stream, 'byFile'> {
  let place = 0;
  const expected = new Map(
    sheets.map(({ file, layout, records }) => {
      place += records;
      return [file.rank * LINES_PER_FILE + layout.headerEnd + 1 - (place - records), records];
    }),
  );
  const origin = `CASE WHEN ${FLAW} = ${FLAWS.none} THEN ${bySheet([...expected.keys()])} END`;
  return {
    sql: `SELECT ${columnList(columns)}, ${origin} AS ${ORIGIN.name} FROM (${groupSql(sheets, 0, reading, false, true)})`,
    expected,
  };
}

/** The same scan with each sheet read by one thread, which can number the rows as they come. Any flaw fails it. */
export function numberedScan(sheets: Sheet[], columns: Column[], reading: Reading): string {
  const unless = (sound: string, value: string) =>
    `CASE WHEN ${sound} THEN ${value} ELSE error('in doubt') END`;
  const [first, ...others] = sheets.map((sheet) => {
    const origin = `${sheet.file.rank * LINES_PER_FILE + sheet.layout.headerEnd} + row_number() OVER ()`;
    return `SELECT ${columnList(columns)}, ${unless(`${FLAW} = ${FLAWS.none}`, origin)} AS ${ORIGIN.name}
      FROM (${groupSql([sheet], 0, reading, false, true)})`;
  });
  // After a union's first part DuckDB works from its end, and a table reads best in the order of its files.
  const selects = [first, ...others.toReversed()];
  const records = sheets.map((sheet) => sheet.records);
  // DuckDB takes a CSV file for tiny, and would make a join's hash table of it. An empty range tells it the size.
  const weight = `SELECT range AS ${ORIGIN.name} FROM range(${records.reduce((a, b) => a + b)}) WHERE range < 0`;
  const found = `SELECT list(n ORDER BY file) FROM (SELECT ${ORIGIN.name} >> 32 AS file, count(*) AS n FROM ${SHEET} GROUP BY 1)`;
  return `WITH ${SHEET} AS MATERIALIZED ((${selects.join(' UNION ALL ')}) UNION ALL BY NAME ${weight})
    FROM ${SHEET} WHERE ${unless(`(${found}) = ${JSON.stringify(records)}`, 'true')}`;
}

const bySheet = (values: (number | null)[]) => `('${JSON.stringify(values)}'::BIGINT[])[${SHEET} + 1]`;

const groupKey = ({ layout, tidied, file }: Sheet) =>
  JSON.stringify([tidied ?? layout, file.options.decimal_mark, file.options.date_format]);

function groupSql(
  group: Sheet[],
  firstSheet: number,
  reading: Reading,
  withLines: boolean,
  strict = false,
): string {
  const { layout, tidied } = group[0]!;
  const cell = (index: number) => column({ name: `c${index}`, type: STRING });
  const cells = layout.positions.map((position, index) => cell(tidied ? index : position));
  const { outputs, odd } = reading(cells, group[0]!);

  // An empty row or a repeated header may be no data, which only the whole line can tell. Where files were
  // joined end to end, the header has a byte order mark.
  const doubtful = tidied
    ? literal(BOOL, false)
    : call(
        BOOL,
        `#0 = #1 OR starts_with(#0, chr(65279)) OR ((#0 IS NULL OR #0 < '!') AND coalesce(trim(concat(${holes(cells, ', ', 2)})), '') = '')`,
        cells[0]!,
        text(layout.header[layout.positions[0]!]!),
        ...cells,
      );
  const marks: NamedExpr[] = [
    { name: SHEET, expr: call(INT32, `file_index::INTEGER + ${firstSheet}`) },
    {
      name: FLAW,
      expr: call(
        { kind: 'int8' },
        `(CASE WHEN #0 THEN ${FLAWS.irregular} WHEN #1 THEN ${FLAWS.odd} ELSE ${FLAWS.none} END)::TINYINT`,
        doubtful,
        odd,
      ),
    },
  ];
  if (withLines)
    marks.push({
      name: LINE,
      expr: tidied ? call(INT64, '#0::BIGINT', cell(cells.length)) : literal(INT64, null),
    });

  const width = tidied ? cells.length + 1 : layout.header.length;
  const scan = `read_csv(${quotePaths(group.map(({ path }) => path))}, auto_detect = false, header = false,
    skip = ${tidied ? 0 : layout.headerEnd}, delim = ${quoteText(tidied ? ',' : layout.delimiter)}, quote = '"', escape = '"',
    compression = 'none', hive_partitioning = false, ignore_errors = ${!strict}, max_line_size = ${LIMITS.lineBytes}, buffer_size = ${4 * LIMITS.lineBytes},
    columns = {${Array.from({ length: width }, (_, index) => `c${index}: 'VARCHAR'`).join(', ')}})`;
  return emitSelect([...outputs, ...marks], `(SELECT *, file_index FROM ${scan})`);
}

/** Takes each cell as it stands. */
export const asText =
  (columns: Column[]): Reading =>
  (cells) => ({
    outputs: columns.map(({ name }, index) => ({ name, expr: cells[index]! })),
    odd: literal(BOOL, false),
  });
