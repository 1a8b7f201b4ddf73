import { createContext, use } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { persist } from 'zustand/middleware';
import type { Filter, RowSource, View } from '../../../shared/view.ts';
import { type Layout, NO_LAYOUT } from './grid/columns.ts';
import type { FocusedCell } from './grid/data-grid.tsx';

const PLAIN: View = { filters: [], search: '', sort: [] };

interface ViewState {
  view: View;
  layout: Layout;
  focus: FocusedCell | undefined;
  /** What the side panel shows; undefined while it is closed. */
  panel: 'row' | 'column' | undefined;
  /** The column that the panel profiles. */
  profiled: string | undefined;
  /** The filter that is being edited: its index, or none for a new one. */
  editing: { index?: number; column?: string } | undefined;
}

const START: ViewState = {
  view: PLAIN,
  layout: NO_LAYOUT,
  focus: undefined,
  panel: undefined,
  profiled: undefined,
  editing: undefined,
};

/** One for each viewer on screen. A table's columns stay as the user left them; its filters do not. */
export function createViewStore(source: RowSource): StoreApi<ViewState> {
  if (source.kind !== 'table') return createStore<ViewState>(() => START);
  const name = `layout:${source.slug}.${source.table}`;
  return createStore(
    persist<ViewState, [], [], Partial<ViewState>>(() => START, {
      name,
      partialize: ({ layout }) => ({ layout }),
    }),
  );
}

export const ViewContext = createContext<StoreApi<ViewState>>(null!);

export const useView = <Part>(pick: (state: ViewState) => Part) => useStore(use(ViewContext), pick);

const toggled = (names: string[], name: string) =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** The ways in which a viewer's state changes. */
export function useViewActions() {
  const store = use(ViewContext);
  const set = (change: Partial<ViewState>) => store.setState(change);
  const view = () => store.getState().view;
  const layout = () => store.getState().layout;
  const setView = (change: Partial<View>) => set({ view: { ...view(), ...change } });
  const setLayout = (change: Partial<Layout>) => set({ layout: { ...layout(), ...change } });

  return {
    set,
    setView,
    setLayout,
    reset: () => set({ view: PLAIN }),
    addFilter: (filter: Filter) => setView({ filters: [...view().filters, filter] }),
    /** The groups have other columns than the rows, so the sort goes. */
    setGrouping: (grouping: View['grouping']) => setView({ grouping, sort: [] }),
    toggleColumn: (list: 'hidden' | 'pinned', name: string) =>
      setLayout({ [list]: toggled(layout()[list], name) }),
    resize: (name: string, width: number) => setLayout({ widths: { ...layout().widths, [name]: width } }),

    /** Ascending, then descending, then not at all. */
    cycleSort: (column: string, adds: boolean) => {
      const sort = view().sort.filter((key) => adds || key.column === column);
      const at = sort.findIndex((key) => key.column === column);
      if (at < 0) setView({ sort: [...sort, { column, descending: false }] });
      else if (sort[at]!.descending) setView({ sort: sort.toSpliced(at, 1) });
      else setView({ sort: sort.with(at, { column, descending: true }) });
    },
  };
}
