import { writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import type { Source } from '../../../../shared/config/source.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { namesOf } from '../../compile/config-problem.ts';
import { BOOL, type Column, isNumeric, isTemporal, STRING } from '../../compile/data-type.ts';
import { call, type Expr, holes, literal, ORIGIN } from '../../compile/expr.ts';
import { matches, readText } from '../../compile/read-text.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import type { RunContext } from '../../run/run-context.ts';
import { emptySql } from '../../write/table-files.ts';
import { orHold } from '../hold.ts';
import { listFiles, type RawFile } from '../list-files.ts';
import type { Loaded, Ranked, SourceReader, Stream } from '../source-reader.ts';
import { THOUSAND_OR_FRACTION } from '../values/numbers.ts';
import { readSpelled } from '../values/read-spelled.ts';
import {
  asText,
  bulkScan,
  haveOneLayout,
  numberedScan,
  type Reading,
  type Sheet,
  streamScan,
} from './bulk-scan.ts';
import { findLayout, isStandard, recordsIn } from './layout.ts';
import { tidy } from './tidy.ts';
import { hasUnevenLines } from './uneven-rows.ts';
import { asUtf8, workFile } from './utf8-file.ts';

/** DuckDB works on this many rows at a time. Smaller files are better packed together first. */
const FEWEST_STREAMED = 2048;
/** The files, and their bytes, for which a numbered scan pays: it plans each by itself, and gains nothing once it spills. */
const NUMBERED = { files: 128, leastAverage: 1e6, mostPerCore: 1e8 };

/** Reads values that are spelled plainly, and marks the row of any other as odd. */
const plainReading =
  (columns: Column[]): Reading =>
  (cells, { layout, file: { options } }) => {
    const doubts: Expr[] = [literal(BOOL, false)];
    const outputs = columns.map(({ name, type }, index) => {
      const cell = cells[index]!;
      const expr = readText(cell, type);
      const fixed = isNumeric(type)
        ? options.decimal_mark === ','
        : isTemporal(type) && options.date_format !== undefined;
      if (fixed) doubts.push(literal(BOOL, true));
      if (expr !== cell) doubts.push(call(BOOL, '#0 IS NULL AND #1 IS NOT NULL', expr, cell));
      if (isNumeric(type) && !options.decimal_mark && !isStandard(layout))
        doubts.push(matches(cell, THOUSAND_OR_FRACTION));
      return { name, expr };
    });
    return { outputs, odd: call(BOOL, holes(doubts, ' OR '), ...doubts) };
  };

async function sheetsOf(
  files: Ranked<RawFile>[],
  columns: Column[],
  held: Map<string, Problem>,
  run: RunContext,
) {
  const sheets: (Sheet<Ranked<RawFile>> & { ends: string })[] = [];
  for (const file of files) {
    await orHold(held, file, async () => {
      const text = await asUtf8(file.absolutePath, file.options.encoding, run);
      const layout = findLayout(text.head, namesOf(columns), file.options);
      const ends = `${text.head
        .split('\n', layout.headerEnd + 1)
        .at(-1)!
        .replace(/\r$/, '')}\n${text.last}\n`;
      // The copy lets go of the head that the line was cut from.
      sheets.push({
        file,
        path: text.path,
        layout,
        records: (await hasUnevenLines(text, layout, run.signal)) ? Infinity : recordsIn(text, layout),
        ends: Buffer.from(ends).toString(),
      });
    });
  }
  return sheets;
}

/** The sheets that have rows, if all of the files look plain. */
async function plainSheets(files: Ranked<RawFile>[], columns: Column[], run: RunContext) {
  const looksPlain = ({ layout, path, file, records }: Sheet<Ranked<RawFile>>) =>
    isStandard(layout) && path === file.absolutePath && Number.isFinite(records);
  // The first file says cheaply whether the others are worth a look.
  const [first] = await sheetsOf(files.slice(0, 1), columns, new Map(), run);
  if (!first || !looksPlain(first) || first.records < FEWEST_STREAMED) return undefined;
  const sheets = [first, ...(await sheetsOf(files.slice(1), columns, new Map(), run))];
  if (sheets.length < files.length || !sheets.every(looksPlain)) return undefined;
  return sheets.filter(({ records }) => records > 0);
}

async function numbered(
  source: Source,
  files: Ranked<RawFile>[],
  run: RunContext,
): Promise<string | undefined> {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  const share = bytes / availableParallelism();
  const keepsCoresBusy = files.every(({ size }) => size <= 1.5 * share);
  const { files: most, leastAverage, mostPerCore } = NUMBERED;
  if (!keepsCoresBusy || files.length > most || bytes < files.length * leastAverage || share > mostPerCore)
    return undefined;
  const columns = sourceColumns(source);
  const sheets = await plainSheets(files, columns, run);
  return sheets && numberedScan(sheets, columns, plainReading(columns));
}

async function stream(
  source: Source,
  files: Ranked<RawFile>[],
  run: RunContext,
): Promise<Stream | undefined> {
  const columns = sourceColumns(source);
  const filled = await plainSheets(files, columns, run);
  if (!filled || !haveOneLayout(filled)) return undefined;

  const first = filled[0]!;
  const scanOf = (...some: Sheet[]) => streamScan(some, columns, plainReading(columns));
  const byFile = () => {
    const path = workFile(run);
    writeFileSync(path, filled.map(({ ends }) => ends).join(''));
    const each = filled.map((sheet) => {
      const { sql, expected } = scanOf(sheet);
      return { sql, origin: [...expected.keys()][0]!, rows: sheet.records };
    });
    return { files: each, ends: scanOf({ ...first, path, layout: { ...first.layout, headerEnd: 0 } }).sql };
  };
  return { ...scanOf(...filled), byFile };
}

/**
 * Most files are regular and plainly spelled, and one scan reads them. The rest are read again as text, an
 * irregular one from a tidied copy, and the spelling of each is worked out from all of its values.
 */
async function load(source: Source, files: Ranked<RawFile>[], run: RunContext): Promise<Loaded> {
  const columns = sourceColumns(source);
  const held = new Map<string, Problem>();
  const sheets = await sheetsOf(files, columns, held, run);
  const plain = await bulkScan(run, sheets, columns, plainReading(columns));
  const queries = [...plain.queries];
  const again = [...plain.odd];
  for (const sheet of plain.irregular)
    await orHold(held, sheet.file, async () => again.push(await tidy(sheet, run)));
  again.sort((a, b) => a.file.rank - b.file.rank);

  const strings = columns.map(({ name }) => ({ name, type: STRING }));
  const texts = await bulkScan(run, again, strings, asText(strings));
  for (const { file } of texts.irregular) {
    held.set(file.path, {
      code: 'unreadable-file',
      message: 'The file changed while it was being read, or a row is too long.',
      file: file.path,
    });
  }
  if (texts.queries.length > 0) {
    const spellers = again.map(({ file, layout }) => ({ ...file, standard: isStandard(layout) }));
    queries.push(await readSpelled(run, source, texts.queries.join(' UNION ALL '), spellers, held));
  }

  if (queries.length === 0) return { sql: emptySql([...columns, ORIGIN]), held };
  const sorted = queries.length === 1 && plain.inOrder && texts.inOrder;
  return { sql: queries.join(' UNION ALL ') + (sorted ? '' : ` ORDER BY ${ORIGIN.name}`), held };
}

export const csvReader: SourceReader<RawFile> = {
  list: (source, run) => listFiles(source, run, ['.csv']),
  load,
  stream,
  numbered,
};
