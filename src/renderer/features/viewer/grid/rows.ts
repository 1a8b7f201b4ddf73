import { tableFromIPC } from 'apache-arrow';
import type { Page, ResultColumn } from '../../../../shared/result.ts';

/** A value as exact text. */
export type Cell = string | null;

export interface GridRow {
  cells: Cell[];
  /** Its position in the source, whatever the sort; the row of totals has none. */
  place?: number;
}

/** Where a grid gets its rows. */
export interface RowFeed {
  /** Feeds with the same key are versions of the same rows, so the grid stays where it is scrolled to. */
  key: string;
  columns: ResultColumn[];
  /** The first rows, which are at hand already. */
  first: GridRow[];
  read(from: number, count: number, signal?: AbortSignal): Promise<GridRow[]>;
}

/** How many rows the grid asks for at a time. */
export const PAGE_ROWS = 200;

export function gridRows({ arrow, columns, places }: Page & { places?: number[] }): GridRow[] {
  const table = tableFromIPC(arrow);
  const vectors = columns.map((_, index) => table.getChildAt(index));
  return Array.from({ length: table.numRows }, (_, row) => ({
    place: places?.[row] ?? row,
    cells: vectors.map(
      (vector) => (vector?.get(row) as string | number | bigint | boolean | null)?.toString() ?? null,
    ),
  }));
}
