import { fold } from '../../text/fold.ts';
import { headerWords } from '../words/vocabulary.ts';
import type { Row } from './grid.ts';

const PARTS = ['year', 'month', 'day'] as const;
const HEADER_SEARCH_ROWS = 40;

/**
 * Where year, month and day have a column each, puts the whole date in the day's. Of two such dates the later
 * column is the transaction's, since the day of the download leads the row.
 */
export function joinDateParts(rows: Row[]): Row[] {
  for (const header of rows.slice(0, HEADER_SEARCH_ROWS)) {
    if (!header.cells.some((cell) => !/\d/.test(cell) && headerWords('year').has(fold(cell)))) continue;
    const names = header.cells.map(fold);
    const [year = -1, month = -1, day = -1] = PARTS.map((part) =>
      names.findLastIndex((name) => headerWords(part).has(name)),
    );
    if (month === -1 || day === -1) continue;
    return rows.map((row) => {
      const date = [year, month, day].map((index) => row.cells[index]).join('-');
      return /^\d{4}-\d\d?-\d\d?$/.test(date) ? { ...row, cells: row.cells.with(day, date) } : row;
    });
  }
  return rows;
}
