import type { CellFocusedEvent, CellMouseOverEvent, GridApi } from 'ag-grid-community';
import { useRef } from 'react';
import { MOST_ROWS_AT_ONCE } from '../../../../shared/api/viewer.ts';
import { formatCount, plural } from '../../../ui/format.ts';
import { toast } from '../../../ui/toast.tsx';
import { bounds, type CellRange, clipboardText, holds, type Spot } from './cell-range.ts';
import { columnId, type ShownColumn } from './columns.ts';
import type { GridRow, RowFeed } from './rows.ts';

type CellEvent = CellFocusedEvent<GridRow> | CellMouseOverEvent<GridRow>;

/** Selecting a block of cells and copying it, which the grid's free edition leaves to us. */
export function useCellSelection(
  api: GridApi<GridRow> | undefined,
  feed: RowFeed,
  columns: readonly ShownColumn[],
) {
  const range = useRef<CellRange>(undefined);
  /** What the click or the key that is about to move the focus asks for. */
  const gesture = useRef<'start' | 'extend' | 'keep'>('start');

  function select(next: CellRange | undefined) {
    range.current = next;
    api?.refreshCells();
  }

  function spotOf({ rowIndex, rowPinned, column }: CellEvent): Spot | undefined {
    if (rowIndex === null || rowPinned) return undefined;
    const id = typeof column === 'string' ? column : column?.getColId();
    return { row: rowIndex, column: columns.findIndex(({ name }) => columnId(name) === id) };
  }

  async function copy({ wholeRows = false, withNames = false } = {}) {
    if (!range.current) return;
    const { top, bottom, left, right } = bounds(range.current);
    const count = bottom - top + 1;
    if (count > MOST_ROWS_AT_ONCE) {
      const title = `At most ${formatCount(MOST_ROWS_AT_ONCE)} rows can be copied`;
      toast({ title, description: 'Export takes any number.', tone: 'warning' });
      return;
    }
    const chosen = wholeRows ? columns : columns.slice(Math.max(0, left), right + 1);
    await navigator.clipboard.writeText(clipboardText(await feed.read(top, count), chosen, withNames));
    toast({
      title: `Copied ${chosen.length === columns.length ? plural(count, 'row') : plural(count * chosen.length, 'cell')}`,
    });
  }

  return {
    copy,
    range,
    clear: () => select(undefined),
    selectAll: (rows: number) =>
      select({ anchor: { row: 0, column: -1 }, head: { row: rows - 1, column: -1 } }),

    noteGesture: ({ shiftKey, key, button }: { shiftKey: boolean; key?: string; button?: number }) => {
      gesture.current = button === 2 ? 'keep' : shiftKey && key !== 'Tab' ? 'extend' : 'start';
    },

    onCellFocused: (event: CellFocusedEvent<GridRow>) => {
      const head = spotOf(event);
      const held = range.current;
      if (!head) return;
      // The grid also reports the focus when it comes back from a menu, or when a row is drawn again.
      if (held && gesture.current === 'keep' && holds(held, head)) return;
      select({ anchor: held && gesture.current === 'extend' ? held.anchor : head, head });
      gesture.current = 'keep';
    },

    onCellMouseOver: (event: CellMouseOverEvent<GridRow>) => {
      const head = spotOf(event);
      const isDragging = (event.event as MouseEvent).buttons === 1;
      if (head && range.current && isDragging) select({ anchor: range.current.anchor, head });
    },
  };
}
