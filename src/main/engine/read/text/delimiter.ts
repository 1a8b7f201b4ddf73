import { SEPARATOR_LINE, splitLines } from './records.ts';

const CANDIDATES = ['\t', ';', '|', ',', '~'];
const SAMPLE_CHARACTERS = 16_384;

/** A quoted cell. What it holds says nothing about the separator. */
const QUOTED = /(?<=^|[\t;|,] ?)"[^"]*(?:""[^"]*)*"(?= ?(?:[\t;|,]|$))/gm;

/** The separator that a `sep=` line names, else the one that cuts most lines into equally many cells. */
export function findDelimiter(text: string): string {
  const declared = SEPARATOR_LINE.exec(text)?.[1];
  if (declared) return declared;
  const lines = splitLines(text.slice(0, SAMPLE_CHARACTERS).replaceAll(QUOTED, 'x'));
  const scores = CANDIDATES.map((delimiter) => regularity(lines, delimiter));
  const best = Math.max(...scores);
  return best > 0 ? CANDIDATES[scores.indexOf(best)]! : ',';
}

function regularity(lines: string[], delimiter: string): number {
  const linesByCount = new Map<number, number>();
  let cut = 0;
  for (const line of lines) {
    let count = 0;
    for (let at = line.indexOf(delimiter); at !== -1; at = line.indexOf(delimiter, at + 1)) count++;
    if (count === 0) continue;
    cut++;
    linesByCount.set(count, (linesByCount.get(count) ?? 0) + 1);
  }
  // A few commas also stand in numbers and prose, so those must do clearly better than the others to win.
  const weight = (count: number) => (count === 1 ? 0.6 : 1) * (delimiter === ',' && count < 4 ? 0.8 : 1);
  return Math.max(0, ...[...linesByCount].map(([count, equal]) => (equal + cut) * weight(count)));
}
