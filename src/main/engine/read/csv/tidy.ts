import { appendFileSync } from 'node:fs';
import { counted } from '../../../../shared/counted.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { pace } from '../../run/pace.ts';
import type { RunContext } from '../../run/run-context.ts';
import { shown } from '../hold.ts';
import { readRecords, splitLines, type TextRecord } from '../text/records.ts';
import type { Sheet } from './bulk-scan.ts';
import { headerKey, type Layout } from './layout.ts';
import { evenRowsCheck } from './uneven-rows.ts';
import { textPieces, workFile } from './utf8-file.ts';

/** A file's records, a batch at a time. A quoted cell may run from one piece of the file into the next. */
function* recordBatches(path: string, delimiter: string): Generator<TextRecord[]> {
  let carried = '';
  let linesBefore = 0;
  const numbered = (records: TextRecord[]) => {
    const offset = linesBefore;
    linesBefore += records.at(-1)?.endLine ?? 0;
    for (const record of records) record.line += offset;
    return records;
  };
  for (const piece of textPieces(path)) {
    const text = carried + piece;
    const records = readRecords(text, delimiter);
    const open =
      carried.length < LIMITS.lineBytes ? records.findIndex(({ unclosedQuote }) => unclosedQuote) : -1;
    carried =
      open === -1
        ? ''
        : `${splitLines(text)
            .slice(records[open]!.line - 1)
            .join('\n')}\n`;
    yield numbered(open === -1 ? records : records.slice(0, open));
  }
  yield numbered(readRecords(carried, delimiter));
}

/** Where files were joined end to end, a header follows a byte order mark, which hides its first quote. */
const unmarked = (cell = '') => cell.replace(/^\uFEFF"(.*)"$/, '$1');

const isBlank = (cell: string) => cell.trim() === '';

function checkRecord(
  { cells, line, unclosedQuote }: TextRecord,
  { header, positions, delimiter }: Layout,
): void {
  const refuse = (message: string, hint: string) =>
    new ProblemError({ code: 'malformed-row', message, hint, line });
  const row = () => shown(cells.join(delimiter));
  if (unclosedQuote)
    throw refuse(
      `A quote opens and never closes: ${row()}.`,
      'The file may be cut short. Export it again, or close the quote.',
    );
  const shifted = cells.length > header.length && !cells.slice(header.length).every(isBlank);
  if (shifted || positions.some((position) => position >= cells.length)) {
    throw refuse(
      `This line has ${counted(cells.length, 'value')} where the header has ${header.length}: ${row()}.`,
      shifted
        ? 'Put quotes around a value that holds the separator.'
        : 'Complete the line, or remove it if it is not data.',
    );
  }
}

/** Copies an irregular file's rows into one that a bulk scan can read. Empty rows and repeated headers are no data. */
export async function tidy<S extends Sheet>(sheet: S, run: RunContext): Promise<S> {
  const { layout } = sheet;
  const header = layout.header.map(headerKey);
  const path = workFile(run);
  const checkEven = evenRowsCheck(layout);
  let records = 0;
  for (const batch of recordBatches(sheet.path, layout.delimiter)) {
    let rows = '';
    for (const record of batch) {
      const { cells, line } = record;
      if (line <= layout.headerEnd || cells.every(isBlank)) continue;
      if (header.length > 1 && header.every((key, index) => key === headerKey(unmarked(cells[index]))))
        continue;
      checkRecord(record, layout);
      checkEven(record);
      for (const position of layout.positions) rows += `"${cells[position]!.replaceAll('"', '""')}",`;
      rows += `${line}\n`;
      records++;
    }
    appendFileSync(path, rows);
    await pace(run.signal);
  }
  return { ...sheet, path, records, tidied: true };
}
