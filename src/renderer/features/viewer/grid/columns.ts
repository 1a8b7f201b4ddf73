import type { CellClassParams, ColDef } from 'ag-grid-community';
import { isNumberKind, isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import { formatCount } from '../../../ui/format.ts';
import { cellText } from './cell-text.ts';
import { ColumnHeader, headerKey } from './column-header.tsx';
import styles from './grid.module.css';
import type { GridRow } from './rows.ts';

/** What the user has done to the columns, by name. */
export interface Layout {
  hidden: string[];
  pinned: string[];
  widths: Record<string, number>;
}

export const NO_LAYOUT: Layout = { hidden: [], pinned: [], widths: {} };

export interface ShownColumn extends ResultColumn {
  /** Among a row's cells. */
  index: number;
  isPinned: boolean;
}

const CHARACTER_WIDTH = 7.4;
const CELL_PADDING = 26;

/** A header also holds an icon and the button of its menu. */
const HEADER_PADDING = 58;
const WIDEST = 340;

/** Nobody reads a generated id to its end. */
const WIDEST_ID = 120;

/** The columns on screen, from left to right. The last one cannot be hidden. */
export function shownColumns(columns: readonly ResultColumn[], { hidden, pinned }: Layout): ShownColumn[] {
  const all = columns.map((column, index) => ({ ...column, index, isPinned: pinned.includes(column.name) }));
  const shown = all.filter(({ name }) => !hidden.includes(name));
  return (shown.length > 0 ? shown : all).toSorted((a, b) => Number(b.isPinned) - Number(a.isPinned));
}

/** A column's id is its name behind a colon, which keeps it apart from the row numbers' id. */
export const columnId = (name: string) => `:${name}`;
export const columnNameOf = (id: string) => id.slice(1);
const NUMBERS_ID = 'row';

function fittingWidth(column: ShownColumn, sample: readonly GridRow[]): number {
  const longest = Math.max(
    0,
    ...sample.map(({ cells }) => cellText(cells[column.index] ?? null, column).length),
  );
  const widest = column.name === 'id' && column.kind === 'text' ? WIDEST_ID : WIDEST;
  const header = column.name.length * CHARACTER_WIDTH + HEADER_PADDING;
  return Math.ceil(
    Math.min(WIDEST, Math.max(header, Math.min(widest, longest * CHARACTER_WIDTH + CELL_PADDING))),
  );
}

interface Look {
  columns: readonly ShownColumn[];
  widths: Layout['widths'];
  /** Rows by which to size the columns that the user has not. */
  sample: readonly GridRow[];
  /** The widths that earlier samples needed. A column only grows, so that a new sort does not shuffle them. */
  fitted: Map<string, number>;
  rows: number;
  isSelected: (row: number, column: number) => boolean;
}

export function columnDefs({ columns, widths, sample, fitted, rows, isSelected }: Look): ColDef<GridRow>[] {
  for (const column of columns) {
    fitted.set(column.name, Math.max(fitted.get(column.name) ?? 0, fittingWidth(column, sample)));
  }
  const selectedAt = (position: number) => ({
    [styles.selected!]: ({ node, rowIndex }: CellClassParams) =>
      !node.rowPinned && isSelected(rowIndex, position),
  });
  const numbers: ColDef<GridRow> = {
    colId: NUMBERS_ID,
    headerName: '#',
    headerClass: 'ag-right-aligned-header',
    pinned: 'left',
    resizable: false,
    width: Math.ceil(Math.max(3, formatCount(rows).length) * CHARACTER_WIDTH + CELL_PADDING - 4),
    valueGetter: ({ node }) => (node?.rowPinned ? 'Σ' : formatCount((node?.rowIndex ?? 0) + 1)),
    cellClass: styles.rowNumber,
    cellClassRules: selectedAt(-1),
  };
  const values = columns.map((column, position): ColDef<GridRow> => ({
    colId: columnId(column.name),
    headerName: column.name,
    headerComponent: ColumnHeader,
    headerComponentParams: { shown: column },
    suppressHeaderKeyboardEvent: headerKey,
    pinned: column.isPinned ? 'left' : null,
    minWidth: 64,
    width: Object.hasOwn(widths, column.name) ? widths[column.name] : fitted.get(column.name),
    valueGetter: ({ data }) => data?.cells[column.index],
    valueFormatter: ({ value, node }) =>
      value === undefined || (value === null && node?.rowPinned)
        ? ''
        : cellText(value as string | null, column),
    cellClass: isNumberKind(column.kind) ? styles.number : isTimeKind(column.kind) ? 'figures' : styles.text,
    cellClassRules: {
      ...selectedAt(position),
      [styles.null!]: ({ value }) => value === null,
      [styles.waiting!]: ({ value }) => value === undefined,
    },
  }));
  return [numbers, ...values];
}
