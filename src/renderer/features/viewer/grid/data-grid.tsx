import {
  type CellContextMenuEvent,
  CellStyleModule,
  type ColumnResizedEvent,
  EventApiModule,
  type GridApi,
  InfiniteRowModelModule,
  PinnedRowModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { Copy, Rows3, TableProperties } from 'lucide-react';
import {
  type KeyboardEvent,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import type { Action } from '../../../ui/menu.tsx';
import { attempt } from '../../../ui/toast.tsx';
import { CellMenu } from './cell-menu.tsx';
import { holds, wholeRows } from './cell-range.ts';
import { opensMenu } from './column-header.tsx';
import {
  columnDefs,
  columnId,
  columnNameOf,
  type Layout,
  NO_LAYOUT,
  type ShownColumn,
  shownColumns,
} from './columns.ts';
import styles from './grid.module.css';
import { type Cell, type GridRow, PAGE_ROWS, type RowFeed } from './rows.ts';
import { gridTheme } from './theme.ts';
import { useCellSelection } from './use-cell-selection.ts';
import { useRowFeed } from './use-row-feed.ts';
import { useTrueWheel } from './use-true-wheel.ts';

const MODULES = [
  InfiniteRowModelModule,
  CellStyleModule,
  EventApiModule,
  PinnedRowModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
];

/** Pages further from the screen than these few are dropped, so memory does not grow with scrolling. */
const PAGES_KEPT = 12;

const COLUMN_DEFAULTS = { sortable: false, suppressMovable: true };

export interface FocusedCell {
  /** From 0, in the order on screen. */
  index: number;
  row: GridRow;
  /** Undefined on a row's number. */
  column: ShownColumn | undefined;
}

export interface GridHandle {
  /** Scrolls to a row, counted from 0, and gives it the focus. */
  goTo(row: number): void;
  /** Scrolls sideways, if need be, until a column is in sight. */
  reveal(column: string): void;
}

interface DataGridProps {
  label: string;
  feed: RowFeed;
  total: number | null;
  sums?: Cell[];
  layout?: Layout;
  onResize?: (column: string, width: number) => void;
  onFocus?: (cell: FocusedCell | undefined) => void;
  /** On Enter or a double click. */
  onOpen?: (cell: FocusedCell) => void;
  cellActions?: (cell: FocusedCell) => Action[];
  ref?: Ref<GridHandle>;
}

/** The one grid: it draws only the rows in sight, and every value as text. */
export function DataGrid({ label, feed, total, sums, layout = NO_LAYOUT, ref, ...on }: DataGridProps) {
  const frame = useRef<HTMLDivElement>(null);
  const [api, setApi] = useState<GridApi<GridRow>>();
  const [menu, setMenu] = useState<{ at: Element; cell: FocusedCell }>();
  const [fitted] = useState(() => new Map<string, number>());
  const columns = useMemo(() => shownColumns(feed.columns, layout), [feed.columns, layout]);
  const selection = useCellSelection(api, feed, columns);
  const { range } = selection;
  const datasource = useRowFeed(api, feed, total);
  useTrueWheel(frame, total);

  const totalsRow = useMemo(() => (sums?.some((sum) => sum !== null) ? [{ cells: sums }] : []), [sums]);
  const defs = useMemo(() => {
    const isSelected = (row: number, column: number) =>
      !!range.current && holds(range.current, { row, column });
    const sample = [...feed.first, ...totalsRow];
    return columnDefs({ columns, widths: layout.widths, fitted, sample, rows: total ?? 0, isSelected });
  }, [columns, layout.widths, fitted, feed.first, totalsRow, total, range]);

  const forget = useEffectEvent(() => {
    selection.select(undefined);
    api?.clearFocusedCell();
    on.onFocus?.(undefined);
  });
  useEffect(() => forget(), [feed.key]);
  useEffect(() => api?.setGridAriaProperty('label', label), [api, label]);

  useImperativeHandle(ref, () => ({
    goTo(row) {
      if (!api) return;
      api.ensureIndexVisible(row, 'middle');
      // The rows are read while their blanks are drawn.
      void datasource.fillSight(api);
      selection.moveTo({ row, column: 0 }, false);
      api.setFocusedCell(row, columnId(columns[0]!.name));
    },
    reveal(column) {
      if (columns.some(({ name }) => name === column)) api?.ensureColumnVisible(columnId(column));
    },
  }));

  function focusedCell(): FocusedCell | undefined {
    const spot = api?.getFocusedCell();
    const row = spot && !spot.rowPinned && api?.getDisplayedRowAtIndex(spot.rowIndex)?.data;
    if (!row) return undefined;
    return {
      index: spot.rowIndex,
      row,
      column: columns.find(({ name }) => columnId(name) === spot.column.getColId()),
    };
  }

  function openMenu(target: EventTarget | null | undefined) {
    const [at, cell] = [(target as Element).closest('.ag-cell'), focusedCell()];
    if (at && cell) setMenu({ at, cell });
  }

  function open() {
    const cell = focusedCell();
    if (cell) on.onOpen?.(cell);
  }

  function onKey(event: KeyboardEvent) {
    const shortcut = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if (!(event.target as Element).closest('.ag-cell')) return;
    if (shortcut === 'c') void attempt(() => selection.copy());
    else if (shortcut === 'a' && total) selection.select(wholeRows(0, total - 1));
    else if (event.key === 'Enter' && !shortcut) open();
    else if (opensMenu(event.nativeEvent)) openMenu(event.target);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  const copyActions: Action[] = [
    { id: 'copy', title: 'Copy', icon: Copy, shortcut: 'Mod+C', run: () => selection.copy() },
    { id: 'copy-rows', title: 'Copy rows', icon: Rows3, run: () => selection.copy({ wholeRows: true }) },
    {
      id: 'copy-names',
      title: 'Copy with column names',
      icon: TableProperties,
      run: () => selection.copy({ withNames: true }),
    },
  ];

  return (
    <div ref={frame} className={styles.grid} onKeyDownCapture={onKey} {...selection.listeners}>
      <AgGridReact<GridRow>
        modules={MODULES}
        theme={gridTheme}
        rowModelType="infinite"
        datasource={datasource}
        cacheBlockSize={PAGE_ROWS}
        maxBlocksInCache={PAGES_KEPT}
        rowBuffer={3}
        animateRows={false}
        defaultColDef={COLUMN_DEFAULTS}
        columnDefs={defs}
        pinnedBottomRowData={totalsRow}
        suppressNoRowsOverlay
        preventDefaultOnContextMenu
        tabToNextCell={leaveGrid}
        tabToNextHeader={leaveGrid}
        onGridReady={(ready) => setApi(ready.api)}
        onCellFocused={() => on.onFocus?.(focusedCell())}
        onModelUpdated={() => on.onFocus?.(focusedCell())}
        onCellDoubleClicked={open}
        onCellContextMenu={({ event }: CellContextMenuEvent) => openMenu(event?.target)}
        onColumnResized={({ column, finished, source }: ColumnResizedEvent) => {
          if (column && finished && source === 'uiColumnResized') {
            on.onResize?.(columnNameOf(column.getColId()), column.getActualWidth());
          }
        }}
      />
      {menu && (
        <CellMenu
          at={menu.at}
          actions={[...copyActions, ...(on.cellActions?.(menu.cell) ?? [])]}
          onClose={() => setMenu(undefined)}
        />
      )}
    </div>
  );
}

/** The arrow keys move within the grid, so Tab need not walk ten million rows to get out of it. */
const leaveGrid = () => false;
