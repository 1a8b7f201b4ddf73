import { asSpreadsheetText, type ResultColumn } from '../../../../shared/result.ts';
import type { GridRow } from './rows.ts';

/** A cell by its row and by its column's position on screen, where the row numbers are -1. */
export interface Spot {
  row: number;
  column: number;
}

/** The selected cells, from where the selection began to where it ends. */
export interface CellRange {
  anchor: Spot;
  head: Spot;
}

/** A selection that touches the row numbers takes whole rows. */
export function bounds({ anchor, head }: CellRange) {
  const left = Math.min(anchor.column, head.column);
  return {
    top: Math.min(anchor.row, head.row),
    bottom: Math.max(anchor.row, head.row),
    left,
    right: left < 0 ? Infinity : Math.max(anchor.column, head.column),
  };
}

export const wholeRows = (top: number, bottom: number): CellRange => ({
  anchor: { row: top, column: -1 },
  head: { row: bottom, column: -1 },
});

export function holds(range: CellRange, { row, column }: Spot): boolean {
  const { top, bottom, left, right } = bounds(range);
  return row >= top && row <= bottom && column >= left && column <= right;
}

const quoted = (text: string) => (/[\t\r\n"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** One cell is copied as it is. More are tab-separated for a spreadsheet, in which text must stay text. */
export function clipboardText(
  rows: readonly GridRow[],
  columns: readonly (ResultColumn & { index: number })[],
  withNames: boolean,
): string {
  if (rows.length === 1 && columns.length === 1 && !withNames) return rows[0]!.cells[columns[0]!.index] ?? '';
  const lines = rows.map(({ cells }) =>
    columns.map(({ index, kind }) => (kind === 'text' ? asSpreadsheetText : String)(cells[index] ?? '')),
  );
  if (withNames) lines.unshift(columns.map(({ name }) => asSpreadsheetText(name)));
  return lines.map((line) => line.map(quoted).join('\t')).join('\n');
}
