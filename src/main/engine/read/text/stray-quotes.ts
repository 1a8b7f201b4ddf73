import { LIMITS } from '../../../../shared/limits.ts';

const OPENING = / *=?"/y;

/** Splits one line that breaks the rules of quoting: `"12" pizza"`, `="007"`, or spaces around quotes. */
export function splitStrayQuotes(line: string, delimiter: string): { cells: string[]; unclosedQuote?: true } {
  const cells: string[] = [];
  let unclosed = false;
  for (let start = 0; start <= line.length && cells.length <= LIMITS.columns;) {
    OPENING.lastIndex = start;
    const content = OPENING.test(line) ? OPENING.lastIndex : -1;
    const closing = content === -1 ? -1 : findClosingQuote(line, content, delimiter);
    const next = line.indexOf(delimiter, closing === -1 ? start : closing);
    const end = next === -1 ? line.length : next;
    if (closing === -1) {
      cells.push(line.slice(start, end));
      unclosed ||= content !== -1 && !line.slice(content, end).includes('"');
    } else {
      cells.push(line.slice(content, closing).replaceAll(/["\\]"/g, '"'));
    }
    start = end + 1;
  }
  return unclosed ? { cells, unclosedQuote: true } : { cells };
}

/** Of the quotes that stand before a separator, the first that leaves the inner ones in pairs; else the first. */
function findClosingQuote(line: string, from: number, delimiter: string): number {
  let unpaired = -1;
  let inner = 0;
  for (let at = line.indexOf('"', from); at !== -1; at = line.indexOf('"', at + 1), inner++) {
    let after = at + 1;
    while ((line[after] === ' ' || line[after] === '\t') && line[after] !== delimiter) after++;
    if ((line[after] ?? delimiter) === delimiter) {
      if (inner % 2 === 0) return at;
      if (unpaired === -1) unpaired = at;
    } else if (line[at - 1] === delimiter) {
      break;
    }
  }
  return unpaired;
}
