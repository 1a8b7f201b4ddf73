import type { GridApi } from 'ag-grid-community';
import { type KeyboardEvent, type MouseEvent, useRef } from 'react';
import { MOST_ROWS_AT_ONCE } from '../../../../shared/api/viewer.ts';
import { formatCount, plural } from '../../../ui/format.ts';
import { toast } from '../../../ui/toast.tsx';
import { bounds, type CellRange, clipboardText, holds, type Spot } from './cell-range.ts';
import { columnId, type ShownColumn } from './columns.ts';
import type { GridRow, RowFeed } from './rows.ts';

const MOVING_KEYS = /^(?:Arrow|Page|Home|End)/;
const SECONDARY_BUTTON = 2;

/** Selecting a block of cells and copying it, which the grid's free edition leaves to us. */
export function useCellSelection(
  api: GridApi<GridRow> | undefined,
  feed: RowFeed,
  columns: readonly ShownColumn[],
) {
  const range = useRef<CellRange>(undefined);
  const positionOf = (id: string | null) => columns.findIndex(({ name }) => columnId(name) === id);

  function select(next: CellRange | undefined) {
    range.current = next;
    api?.refreshCells();
  }

  function moveTo(head: Spot | undefined, extend: boolean) {
    if (head) select({ anchor: (extend && range.current?.anchor) || head, head });
  }

  function focusedSpot(): Spot | undefined {
    const cell = api?.getFocusedCell();
    return cell && !cell.rowPinned
      ? { row: cell.rowIndex, column: positionOf(cell.column.getColId()) }
      : undefined;
  }

  function spotUnder({ target }: MouseEvent): Spot | undefined {
    const cell = (target as Element).closest('.ag-cell');
    const row = Number(cell?.closest('[row-index]')?.getAttribute('row-index'));
    return cell && Number.isInteger(row)
      ? { row, column: positionOf(cell.getAttribute('col-id')) }
      : undefined;
  }

  async function copy({ wholeRows = false, withNames = false } = {}) {
    if (!range.current) moveTo(focusedSpot(), false);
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
    const copied =
      chosen.length === columns.length ? plural(count, 'row') : plural(count * chosen.length, 'cell');
    toast({ title: `Copied ${copied}` });
  }

  return {
    range,
    copy,
    select,
    moveTo,
    /** For the element around the grid. They hear of an event after the grid has moved its focus. */
    listeners: {
      onKeyDown: ({ key, shiftKey, target }: KeyboardEvent) => {
        const isInGrid = (target as Element).closest('.ag-root');
        if (isInGrid && MOVING_KEYS.test(key)) moveTo(focusedSpot(), shiftKey);
      },
      onMouseDown: (event: MouseEvent) => {
        const spot = spotUnder(event);
        const asksMenuOfRange =
          event.button === SECONDARY_BUTTON && spot && range.current && holds(range.current, spot);
        if (!asksMenuOfRange) moveTo(spot, event.shiftKey);
      },
      onMouseOver: (event: MouseEvent) => {
        if (event.buttons === 1 && range.current) moveTo(spotUnder(event), true);
      },
    },
  };
}
