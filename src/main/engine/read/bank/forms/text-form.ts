import { findDelimiter } from '../../text/delimiter.ts';
import { readRecords } from '../../text/records.ts';
import { filledCells, type Row } from '../table/grid.ts';
import { readParagraphs } from './paragraphs.ts';

const HEAD_CHARACTERS = 2048;

/** The rows of a delimited text, and the separator that they were cut by. */
export function readDelimited(text: string, given: string | undefined): { rows: Row[]; delimiter: string } {
  const content = unwrap(text).replaceAll('~|~', '|');
  const delimiter = given ?? findDelimiter(content);
  const rows = readParagraphs(content) ?? unwrapRows(readRecords(content, delimiter), delimiter);
  for (const { cells } of rows) {
    for (let index = 0; index < cells.length; index++) cells[index] = bare(cells[index]!.trim());
  }
  return { rows, delimiter };
}

/** `="007"` keeps a spreadsheet from taking the cell for a number. */
const bare = (cell: string) => (cell.startsWith('="') && cell.endsWith('"') ? cell.slice(2, -1) : cell);

/** A spreadsheet that took each line for one cell saves it in quotes. */
function unwrap(text: string): string {
  if (!/^"[^\r\n]*[,;\t][^\r\n]*"[,;]*$/m.test(text.slice(0, HEAD_CHARACTERS))) return text;
  const isWrapped = (rows: Row[]) =>
    rows.every((row) => filledCells(row).length <= 1 && row.endLine === row.line);
  const delimiter = findDelimiter(text);
  if (!isWrapped(readRecords(text.slice(0, HEAD_CHARACTERS), delimiter).slice(0, -1))) return text;
  const rows = readRecords(text, delimiter);
  return isWrapped(rows) ? rows.map(({ cells }) => cells[0] ?? '').join('\n') : text;
}

/** It may quote only the lines that have quotes of their own. */
function unwrapRows(rows: Row[], delimiter: string): Row[] {
  for (const row of rows) {
    const [line = ''] = row.cells;
    if (row.cells.length > 1 || row.endLine > row.line || !line.includes('"')) continue;
    const { cells } = readRecords(line, delimiter)[0]!;
    if (cells.length > 2) row.cells = cells;
  }
  return rows;
}
