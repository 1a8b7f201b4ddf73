import type { GridApi, IGetRowsParams } from 'ag-grid-community';
import { useEffect, useEffectEvent, useRef } from 'react';
import { toProblem } from '../../../../shared/problem.ts';
import { toast } from '../../../ui/toast.tsx';
import type { GridRow, RowFeed } from './rows.ts';

/** Keeps the grid's rows those of `feed`. A null `total` is not known yet, and the grid grows as it is scrolled. */
export function useRowFeed(api: GridApi<GridRow> | undefined, feed: RowFeed, total: number | null): void {
  const shown = useRef(feed);

  const getRows = useEffectEvent(async (request: IGetRowsParams, signal: AbortSignal) => {
    const { startRow, endRow } = request;
    try {
      const count = endRow - startRow;
      const rows = startRow === 0 ? feed.first.slice(0, count) : await feed.read(startRow, count, signal);
      const isLast = rows.length > 0 && rows.length < count;
      request.successCallback(rows, isLast ? startRow + rows.length : undefined);
    } catch (error) {
      request.failCallback();
      if (!signal.aborted) toast({ title: toProblem(error).message, tone: 'danger' });
    }
  });

  useEffect(() => {
    if (!api) return undefined;
    const controller = new AbortController();
    api.setGridOption('datasource', { getRows: (request) => void getRows(request, controller.signal) });
    api.ensureIndexVisible(0);
    return () => controller.abort();
  }, [api, feed.key]);

  useEffect(() => {
    if (total !== null) api?.setRowCount(total, true);
    if (shown.current !== feed && shown.current.key === feed.key) api?.refreshInfiniteCache();
    shown.current = feed;
  }, [api, feed, total]);
}
