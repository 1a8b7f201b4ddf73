import {
  ArrowDown,
  ArrowUp,
  ChartColumn,
  Equal,
  EqualNot,
  EyeOff,
  Layers,
  ListFilter,
  PanelRight,
  Pin,
  PinOff,
  Rows3,
} from 'lucide-react';
import type { ResultColumn } from '../../../shared/result.ts';
import type { Action } from '../../ui/menu.tsx';
import { valueFilter } from './controls/filter-words.ts';
import { firstMeasures, groupFilters, keyChoices } from './controls/grouping-choices.ts';
import type { HeaderControls } from './grid/column-header.tsx';
import type { FocusedCell } from './grid/data-grid.tsx';
import type { Viewed } from './use-viewed-rows.ts';
import { useView, useViewActions } from './view-store.ts';

/** What the grid's headers and cells offer. Filters apply before grouping, so groups offer none. */
export function useGridActions({ view: { grouping, filters }, feed }: Viewed) {
  const sort = useView((state) => state.view.sort);
  const pinned = useView((state) => state.layout.pinned);
  const { set, setView, setGrouping, addFilter, toggleColumn, cycleSort } = useViewActions();

  function columnActions(column: ResultColumn): Action[] {
    const { name } = column;
    const isPinned = pinned.includes(name);
    const sortBy = (descending: boolean) => () => setView({ sort: [{ column: name, descending }] });
    const group = () =>
      setGrouping({ by: keyChoices([column]).slice(0, 1), measures: firstMeasures(feed.columns) });
    const ofRows: Action[] = [
      { id: 'filter', title: 'Filter…', icon: ListFilter, run: () => set({ editing: { column: name } }) },
      { id: 'group', title: 'Group by this column', icon: Layers, run: group },
    ];
    return [
      { id: 'ascending', title: 'Sort ascending', icon: ArrowUp, run: sortBy(false) },
      { id: 'descending', title: 'Sort descending', icon: ArrowDown, run: sortBy(true) },
      ...(grouping ? [] : ofRows),
      {
        id: 'profile',
        title: 'Profile',
        icon: ChartColumn,
        run: () => set({ panel: 'column', profiled: name }),
      },
      {
        id: 'pin',
        title: isPinned ? 'Unpin' : 'Pin',
        icon: isPinned ? PinOff : Pin,
        run: () => toggleColumn('pinned', name),
      },
      { id: 'hide', title: 'Hide', icon: EyeOff, run: () => toggleColumn('hidden', name) },
    ];
  }

  function onOpen({ row }: FocusedCell): void {
    if (grouping)
      setView({ grouping: undefined, sort: [], filters: [...filters, ...groupFilters(grouping, row.cells)] });
    else set({ panel: 'row' });
  }

  function cellActions(cell: FocusedCell): Action[] {
    const { row, column } = cell;
    const open = { id: 'open', shortcut: 'Enter', run: () => onOpen(cell) };
    if (grouping) return [{ ...open, title: 'Show the rows of this group', icon: Rows3 }];
    const details = { ...open, title: 'Show details', icon: PanelRight };
    if (!column) return [details];
    const keep = (others: boolean) => () =>
      addFilter(valueFilter(column.name, row.cells[column.index] ?? null, others));
    return [
      { id: 'keep', title: 'Keep rows with this value', icon: Equal, run: keep(false) },
      { id: 'drop', title: 'Leave out rows with this value', icon: EqualNot, run: keep(true) },
      details,
    ];
  }

  function onFocus(focus: FocusedCell | undefined): void {
    set(focus?.column ? { focus, profiled: focus.column.name } : { focus });
  }

  const header: HeaderControls = { sort, onSort: cycleSort, actions: columnActions };
  return { header, onOpen, onFocus, cellActions };
}
