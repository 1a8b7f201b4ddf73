import { RotateCw, SearchX, Table2 } from 'lucide-react';
import { type Ref, useEffect, useRef, useState } from 'react';
import type { Totals } from '../../../shared/api/viewer.ts';
import type { RowSource } from '../../../shared/view.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, PageBody } from '../../ui/layout.tsx';
import { Skeleton } from '../../ui/loading.tsx';
import { ProblemCard } from '../../ui/problem-card.tsx';
import { StatusBar } from './controls/status-bar.tsx';
import { ViewToolbar } from './controls/view-toolbar.tsx';
import { HeaderContext } from './grid/column-header.tsx';
import { DataGrid, type GridHandle } from './grid/data-grid.tsx';
import { SidePanel } from './panels/side-panel.tsx';
import { useGridActions } from './use-grid-actions.ts';
import { useViewedRows, type Viewed } from './use-viewed-rows.ts';
import { createViewStore, useView, useViewActions, ViewContext } from './view-store.ts';
import styles from './viewer.module.css';

interface TableViewProps {
  /** A new identity loads it again, under the same filters and sort. */
  source: RowSource;
  label: string;
}

/** The whole viewer: its toolbar, the grid, the side panel and the row count. It fills a flex column. */
export function TableView(props: TableViewProps) {
  const [store] = useState(() => createViewStore(props.source));
  return (
    <ViewContext value={store}>
      <Viewer {...props} />
    </ViewContext>
  );
}

function Viewer({ source, label }: TableViewProps) {
  const view = useView((state) => state.view);
  const { reset } = useViewActions();
  const { viewed, totals, total, problem, loading, reload } = useViewedRows(source, view);
  const grid = useRef<GridHandle>(null);
  const profiled = useView((state) => (state.panel === 'column' ? state.profiled : undefined));
  // The panel that opens may cover the very column that it is about.
  useEffect(() => {
    if (profiled) grid.current?.reveal(profiled);
  }, [profiled]);
  return (
    <>
      <ViewToolbar viewed={viewed} />
      {problem && (
        <PageBody width="sm">
          <ProblemCard problem={problem}>
            <Button icon={RotateCw} onPress={reload}>
              Try again
            </Button>
            {viewed && <Button onPress={reset}>Show all rows</Button>}
          </ProblemCard>
        </PageBody>
      )}
      {!problem && !viewed && <Skeleton lines={8} />}
      {!problem && viewed && (
        <>
          <div className={styles.panes}>
            <div className={styles.rows} aria-busy={loading}>
              <Rows ref={grid} label={label} viewed={viewed} total={total} totals={totals} />
              {total === 0 && <NoRows viewed={viewed} />}
            </div>
            <SidePanel viewed={viewed} />
          </div>
          <StatusBar
            viewed={viewed}
            total={total}
            mixesCurrencies={totals?.mixesCurrencies ?? false}
            isBusy={loading || !totals}
            onGoTo={(row) => grid.current?.goTo(row)}
          />
        </>
      )}
    </>
  );
}

interface RowsProps {
  label: string;
  viewed: Viewed;
  total: number | null;
  totals: Totals | undefined;
  ref: Ref<GridHandle>;
}

function Rows({ viewed, totals, ...props }: RowsProps) {
  const layout = useView((state) => state.layout);
  const { resize } = useViewActions();
  const { header, ...handlers } = useGridActions(viewed);
  return (
    <HeaderContext value={header}>
      <DataGrid
        {...props}
        {...handlers}
        feed={viewed.feed}
        sums={totals?.sums}
        layout={layout}
        onResize={resize}
      />
    </HeaderContext>
  );
}

function NoRows({ viewed: { page, source } }: { viewed: Viewed }) {
  const { setView } = useViewActions();
  const why =
    source.kind === 'query'
      ? 'The query ran, and no row met its conditions.'
      : 'It has these columns, but nothing in them yet.';
  return (
    <div className={styles.noRows}>
      {page.sourceRows === 0 ? (
        <EmptyState icon={Table2} title="No rows" description={why} />
      ) : (
        <EmptyState
          icon={SearchX}
          title="No rows match"
          description="Change the search or the filters to see more."
        >
          <Button onPress={() => setView({ filters: [], search: '' })}>Clear search and filters</Button>
        </EmptyState>
      )}
    </div>
  );
}
