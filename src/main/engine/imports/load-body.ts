import { LIMITS } from '../../../shared/limits.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { columnNamer } from '../../connectors/column-names.ts';
import type { Body, BodyFormat } from '../../connectors/fetch-log.ts';
import { type Column, sqlType, STRING } from '../compile/data-type.ts';
import { LINES_PER_FILE, ORIGIN } from '../compile/expr.ts';
import { type Relation, scan } from '../compile/plan.ts';
import { quoteColumn, quoteName, quotePaths, quoteText } from '../compile/quote.ts';
import { asText, bulkScan, type Sheet } from '../read/csv/bulk-scan.ts';
import { recordsIn, type Layout } from '../read/csv/layout.ts';
import { tidy } from '../read/csv/tidy.ts';
import { asUtf8 } from '../read/csv/utf8-file.ts';
import { findDelimiter } from '../read/text/delimiter.ts';
import { readRecords, type TextRecord } from '../read/text/records.ts';
import type { RunContext } from '../run/run-context.ts';
import { emptySql } from '../write/table-files.ts';

/** Tarn wrote these lines itself, so their columns and types are known and nothing can be odd. */
function scanRows(path: string, columns: Column[], rank: number): Relation {
  const texts = columns.map(({ name }) => `${quoteText(name)}: 'VARCHAR'`);
  const typed = columns.map(
    ({ name, type }) => `${quoteName(name)}::${sqlType(type)} AS ${quoteColumn(name)}`,
  );
  return scan(
    columns,
    `SELECT ${typed.join(', ')}, ${rank * LINES_PER_FILE} + row_number() OVER () AS ${ORIGIN.name}
     FROM read_json(${quotePaths([path])}, format = 'newline_delimited', compression = 'uncompressed',
       hive_partitioning = false, maximum_object_size = ${4 * LIMITS.lineBytes}, columns = {${texts.join(', ')}})`,
  );
}

/**
 * The header is the first line that holds anything, unless the first lines are plainly titles: they start in the
 * first column, fill at most half as much as the line that follows them, and no later line fills more than that.
 */
function headerAmong(records: TextRecord[]): TextRecord | undefined {
  const widths = records.map(({ cells }) => cells.filter((cell) => cell.trim()).length);
  const widest = Math.max(...widths);
  const first = widths.findIndex((width) => width > 0);
  const wide = widths.findIndex(
    (width, at) => width > widest / 2 || (width > 0 && !records[at]!.cells[0]!.trim()),
  );
  const lastTitle = records[widths.findLastIndex((width, at) => at < wide && width > 0)];
  const standsApart = lastTitle && (widest > 2 || records[wide]!.line > lastTitle.endLine + 1);
  return records[standsApart && widths[wide] === widest && wide < records.length - 1 ? wide : first];
}

/** Every column under the header is read. */
function layoutOf(head: string, delimiter = findDelimiter(head)): Layout {
  const record = headerAmong(readRecords(head, delimiter));
  if (!record) throw new ProblemError({ code: 'not-data', message: 'The CSV has no header.' });
  return { delimiter, headerEnd: record.endLine, header: record.cells, positions: [...record.cells.keys()] };
}

async function scanCsv(
  run: RunContext,
  body: string,
  { delimiter, encoding }: BodyFormat & { kind: 'csv' },
  rank: number,
) {
  const text = await asUtf8(body, encoding, run);
  const layout = layoutOf(text.head, delimiter);
  if (layout.headerEnd > 1) run.log('info', `The header of the CSV is on line ${layout.headerEnd}.`);
  const nameOf = columnNamer();
  const columns = layout.header.map((name) => ({ name: nameOf(name.trim()), type: STRING }));
  const sheet: Sheet = {
    file: { rank, options: {} },
    path: text.path,
    layout,
    records: recordsIn(text, layout),
  };
  let scanned = await bulkScan(run, [sheet], columns, asText(columns));
  if (scanned.irregular.length > 0)
    scanned = await bulkScan(run, [await tidy(sheet, run)], columns, asText(columns));
  if (scanned.irregular.length > 0)
    throw new ProblemError({ code: 'limit', message: 'A row of the CSV is too long.' });
  return scan(columns, scanned.queries[0] ?? emptySql([...columns, ORIGIN]));
}

/** A fetch's rows. An empty JSON list has no columns, and gives undefined. `rank` stands for it in origins. */
export async function loadBody(
  run: RunContext,
  { path, format }: Body,
  rank: number,
): Promise<Relation | undefined> {
  if (format.kind === 'csv') return scanCsv(run, path, format, rank);
  return format.columns.length > 0 ? scanRows(path, format.columns, rank) : undefined;
}
