import { parse } from 'csv-parse/sync';
import { LIMITS } from '../../../../shared/limits.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { splitStrayQuotes } from './stray-quotes.ts';

export interface TextRecord {
  /** As written, outer spaces included. A blank line or a `sep=` line has none. */
  cells: string[];
  /** The physical lines that the record spans, counted from 1. */
  line: number;
  endLine: number;
  /** A cell opens a quote that never closes. It was kept as text, and the record ends with its line. */
  unclosedQuote?: true;
}

/** The line by which a file tells spreadsheets its separator. */
export const SEPARATOR_LINE = /^"?sep=([^"\r\n])"?[,;\t ]*(?:[\r\n]|$)/i;

export function splitLines(text: string): string[] {
  const lines = text.split(/\r\n|\n|\r/);
  if (lines.at(-1) === '') lines.pop();
  return lines;
}

/** Every physical line belongs to exactly one record. Well-formed CSV is read by its rules. */
export function readRecords(text: string, delimiter: string): TextRecord[] {
  const lines = splitLines(text);
  const records: TextRecord[] = [];
  const escaped: TextRecord[] = [];
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index]!;
    const record: TextRecord = { cells: [], line: index + 1, endLine: index + 1 };
    records.push(record);
    if (line.length > LIMITS.lineBytes) throw limitProblem(record, `${LIMITS.lineBytes / 2 ** 20} MiB`);
    if (line === '' || (index === 0 && SEPARATOR_LINE.test(line))) continue;
    const cells = splitPlain(line, delimiter);
    const last = cells ? undefined : wellFormedEnd(lines, index, delimiter);
    if (last === undefined) {
      Object.assign(record, cells ? { cells } : splitStrayQuotes(line, delimiter));
    } else {
      index = last;
      record.endLine = last + 1;
      escaped.push(record);
    }
  }
  parseEscaped(escaped, lines, delimiter);
  const wide = records.find((record) => record.cells.length > LIMITS.columns);
  if (wide) throw limitProblem(wide, `${LIMITS.columns} columns`);
  return records;
}

/** Most lines have no quote but around whole cells, and splitting those is many times faster than parsing. */
function splitPlain(line: string, delimiter: string): string[] | undefined {
  const cells = line.split(delimiter);
  if (!line.includes('"')) return cells;
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index]!;
    const quote = cell.indexOf('"');
    if (quote === -1) continue;
    if (quote > 0 || cell.indexOf('"', 1) !== cell.length - 1) return undefined;
    cells[index] = cell.slice(1, -1);
  }
  return cells;
}

/** The index of the line on which a record ends, unless it breaks the rules of quoting. */
function wellFormedEnd(lines: string[], first: number, delimiter: string): number | undefined {
  let quoted = false;
  for (let index = first; index < lines.length; index++) {
    const line = lines[index]!;
    for (let at = line.indexOf('"'); at !== -1; at = line.indexOf('"', at + 1)) {
      if (quoted && line[at + 1] === '"') at++;
      else if ((line[quoted ? at + 1 : at - 1] ?? delimiter) === delimiter) quoted = !quoted;
      else return undefined;
    }
    if (!quoted) return index;
  }
  return undefined;
}

function parseEscaped(records: TextRecord[], lines: string[], delimiter: string): void {
  if (records.length === 0) return;
  const text = records.map(({ line, endLine }) => lines.slice(line - 1, endLine).join('\n')).join('\r');
  const parsed = parse(text, {
    delimiter,
    record_delimiter: '\r',
    relax_column_count: true,
    relax_quotes: true,
  });
  records.forEach((record, index) => (record.cells = parsed[index] ?? []));
}

function limitProblem({ line }: TextRecord, limit: string): ProblemError {
  return new ProblemError({
    code: 'limit',
    message: `This line has more than ${limit}, which is the most that Tarn reads.`,
    hint: 'Check that the file is a table in plain text.',
    line,
  });
}
