import type { CsvOptions } from '../../../../shared/config/source.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { shown } from '../hold.ts';
import { findDelimiter } from '../text/delimiter.ts';
import { readRecords, type TextRecord } from '../text/records.ts';

/** Where a file keeps a schema's columns. */
export interface Layout {
  delimiter: string;
  /** The last line of the header. */
  headerEnd: number;
  header: string[];
  /** For each column of the schema, its index in the header. */
  positions: number[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** For a file of one column, whose commas are part of its values. */
const NO_DELIMITER = '\x1f';

export const headerKey = (name: string) => name.trim().normalize().toLowerCase();

/** The header is the first record that names every column. The separator is the one that makes it so. */
export function findLayout(head: string, names: readonly string[], options: CsvOptions): Layout {
  const wanted = names.map(headerKey);
  const delimiters = options.delimiter ? [options.delimiter] : DELIMITERS;
  const positionsIn = ({ cells }: TextRecord) => {
    const keys = cells.map(headerKey);
    return wanted.map((key) => keys.indexOf(key));
  };
  const candidates = function* (text: string, among: string[]) {
    for (const delimiter of among) {
      for (const record of readRecords(text, delimiter)) {
        if (record.line === (options.header_line ?? record.line))
          yield { delimiter, record, positions: positionsIn(record) };
      }
    }
  };
  const isHeader = ({ positions }: { positions: number[] }) => !positions.includes(-1);

  // Most files start with their header, and then the rest need not be split.
  const found = candidates(head.slice(0, head.search(/[\r\n]|$/)), delimiters).find(isHeader);
  const all = found
    ? [found]
    : [...candidates(head, options.delimiter ? delimiters : [findDelimiter(head), ...delimiters])];
  const best = all.reduce(
    (a, b) =>
      missing(b) < missing(a) ||
      (missing(b) === missing(a) &&
        b.record.cells.length > a.record.cells.length &&
        b.record.line <= a.record.line)
        ? b
        : a,
    all[0]!,
  );
  if (!best || head.trim() === '') {
    throw new ProblemError({
      code: 'empty-file',
      message: 'The file has no header.',
      hint: 'Export it again, or skip it.',
    });
  }

  const { record, positions } = best;
  const lacking = names.filter((_, index) => positions[index] === -1);
  if (lacking.length > 0) {
    throw new ProblemError({
      code: 'missing-column',
      message: `The file has no column ${lacking.map(shown).join(', ')}. Its header reads ${shown(record.cells.join(', '))}.`,
      hint: "Make the header and the source's schema agree, or skip the file.",
      line: record.line,
      column: lacking[0],
    });
  }
  const keys = record.cells.map(headerKey);
  const twice = names.find((_, index) => keys.lastIndexOf(wanted[index]!) !== positions[index]);
  if (twice !== undefined) {
    throw new ProblemError({
      code: 'ambiguous-column',
      message: `The header names the column ${shown(twice)} twice.`,
      hint: 'Rename one of them in the file.',
      line: record.line,
      column: twice,
    });
  }
  const delimiter = record.cells.length > 1 ? best.delimiter : (options.delimiter ?? NO_DELIMITER);
  return { delimiter, headerEnd: record.endLine, header: record.cells, positions };
}

const missing = ({ positions }: { positions: number[] }) =>
  positions.filter((position) => position === -1).length;

/** Whether the file is CSV as the standard has it, where a point in a number can only be a decimal point. */
export const isStandard = ({ delimiter }: Layout) => delimiter === ',' || delimiter === NO_DELIMITER;

/** How many records a scan must find. Lines that end in CR alone count as one, so the scan finds those irregular. */
export const recordsIn = ({ head, lines }: { head: string; lines: number }, { headerEnd }: Layout) =>
  /\r[^\r\n]/.test(head) ? Infinity : lines - headerEnd;
