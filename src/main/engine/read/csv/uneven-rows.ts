import { ProblemError } from '../../../../shared/problem.ts';
import { pace } from '../../run/pace.ts';
import type { TextRecord } from '../text/records.ts';
import type { Layout } from './layout.ts';
import { textPieces, type Utf8File } from './utf8-file.ts';

/*
 * A spare separator at the end of a row is harmless, and DuckDB passes over it. But where the last column can be
 * empty, it is also what an unquoted separator within a value looks like, and then the values after it have moved.
 */

/** Whether the lines that end in a separator have differing numbers of them, so that only `tidy` can judge the file. */
export async function hasUnevenLines(text: Utf8File, layout: Layout, signal: AbortSignal): Promise<boolean> {
  const { delimiter, headerEnd } = layout;
  if (!text.lineEndings[Buffer.from(delimiter).at(-1)!]) return false;
  let number = 0;
  let usual: number | undefined;
  for (const piece of textPieces(text.path)) {
    for (const line of piece.split(/\r?\n/)) {
      if (number++ < headerEnd || !line.endsWith(delimiter)) continue;
      const bare = line.includes('"') ? line.replaceAll(/"[^"]*"/g, '') : line;
      let count = 0;
      for (let at = bare.indexOf(delimiter); at !== -1; at = bare.indexOf(delimiter, at + 1)) count++;
      if (count !== (usual ??= count)) return true;
    }
    await pace(signal);
  }
  return false;
}

/** Gives a check for each row in turn, which throws once a row is longer than one whose last value is empty. */
export function evenRowsCheck({ header }: Layout): (row: TextRecord) => void {
  let longest: TextRecord | undefined;
  let shortestOpen = Infinity;
  return (row) => {
    if (row.cells.length > (longest?.cells.length ?? header.length)) longest = row;
    if (row.cells[header.length - 1]?.trim() === '') shortestOpen = Math.min(shortestOpen, row.cells.length);
    if (!longest || longest.cells.length <= shortestOpen) return;
    throw new ProblemError({
      code: 'malformed-row',
      message: `This line has ${longest.cells.length} values where others have ${shortestOpen}, so some may stand in the wrong column.`,
      hint: 'Put quotes around a value that holds the separator, or remove the spare one at the end.',
      line: longest.line,
    });
  };
}
