import type { GridApi, IDatasource, IGetRowsParams } from 'ag-grid-community';
import { useEffect, useState } from 'react';
import { toProblem } from '../../../../shared/problem.ts';
import { toast } from '../../../ui/toast.tsx';
import { rowsInSight } from './rows-in-sight.ts';
import type { GridRow, RowFeed } from './rows.ts';

async function answer(request: IGetRowsParams, feed: RowFeed, signal: AbortSignal): Promise<void> {
  const { startRow, endRow } = request;
  try {
    const count = endRow - startRow;
    const rows = await feed.read(startRow, count, signal);
    const isLast = rows.length > 0 && rows.length < count;
    request.successCallback(rows, isLast ? startRow + rows.length : undefined);
  } catch (error) {
    request.failCallback();
    if (!signal.aborted) toast({ title: toProblem(error).message, tone: 'danger' });
  }
}

/** A datasource for the feeds of one key. */
function datasourceOf(first: RowFeed) {
  const controller = new AbortController();
  let feed = first;
  const fillSight = rowsInSight(() => feed, controller.signal);
  return {
    key: first.key,
    fillSight,
    getRows: (request: IGetRowsParams<GridRow>) =>
      void fillSight(request.api).then(() => answer(request, feed, controller.signal)),
    destroy: () => controller.abort(),
    /** Tells whether the rows are newer than those that it had. */
    follow(next: RowFeed): boolean {
      const isNewer = next !== feed;
      feed = next;
      return isNewer;
    },
  };
}

/**
 * The datasource that keeps the grid's rows those of `feed`. The grid has it from the start, which spares a round
 * of drawing. A null `total` is not known yet, and the grid grows as it is scrolled.
 */
export function useRowFeed(
  api: GridApi<GridRow> | undefined,
  feed: RowFeed,
  total: number | null,
): IDatasource & Pick<ReturnType<typeof datasourceOf>, 'fillSight'> {
  const [datasource, setDatasource] = useState(() => datasourceOf(feed));
  if (datasource.key !== feed.key) setDatasource(datasourceOf(feed));

  useEffect(() => api?.ensureIndexVisible(0), [api, feed.key]);
  useEffect(() => {
    if (!api) return;
    api.setRowCount(total ?? Math.max(api.getDisplayedRowCount(), feed.first.length), total !== null);
    if (datasource.follow(feed)) api.refreshInfiniteCache();
  }, [api, datasource, feed, total]);
  useEffect(() => {
    if (!api) return undefined;
    const fill = () => void datasource.fillSight(api);
    // The grid would draw a frame of blank rows before it asked.
    fill();
    api.addEventListener('viewportChanged', fill);
    return () => {
      if (!api.isDestroyed()) api.removeEventListener('viewportChanged', fill);
    };
  }, [api, datasource]);

  return datasource;
}
