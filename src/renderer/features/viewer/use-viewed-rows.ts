import { useEffect, useMemo, useReducer, useState } from 'react';
import type { RowsPage, Totals } from '../../../shared/api/viewer.ts';
import { type Problem, toProblem } from '../../../shared/problem.ts';
import type { RowSource, View } from '../../../shared/view.ts';
import { call } from '../../api/client.ts';
import { useEvent } from '../../api/use-event.ts';
import { gridRows, PAGE_ROWS, type RowFeed } from './grid/rows.ts';

/** A view that has been left alone this long is likely to be scrolled through. */
const SETTLED_MS = 1500;

/** The rows on screen, with the view that they are of, which lags behind the one being asked for. */
export interface Viewed {
  source: RowSource;
  view: View;
  page: RowsPage;
  feed: RowFeed;
}

function feedOf(source: RowSource, view: View, page: RowsPage): RowFeed {
  return {
    key: JSON.stringify([view, page.columns]),
    columns: page.columns,
    first: gridRows(page),
    read: async (from, count, signal) =>
      gridRows(await call('viewer.rows', { source, view, from, count }, signal)),
  };
}

/** Loads a view's first rows and then, so as not to hold those up, its totals. Keep `source`'s identity stable. */
export function useViewedRows(source: RowSource, view: View) {
  const [round, reload] = useReducer((count: number) => count + 1, 0);
  const request = useMemo(() => ({ source, view, round }), [source, view, round]);
  const [answer, setAnswer] = useState<{
    request?: object;
    viewed?: Viewed;
    totals?: Totals;
    problem?: Problem;
  }>({});

  useEvent('tables.changed', ({ slug, tables }) => {
    if (source.kind === 'table' && source.slug === slug && tables.includes(source.table)) reload();
  });
  useEvent('connection.changed', ({ connected }) => connected && reload());

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const asked = { source: request.source, view: request.view };
    async function load() {
      const page = await call('viewer.rows', { ...asked, from: 0, count: PAGE_ROWS }, signal);
      const viewed = { ...asked, page, feed: feedOf(asked.source, asked.view, page) };
      setAnswer(({ viewed: before, totals }) => ({
        request,
        viewed,
        totals: before?.feed.key === viewed.feed.key ? totals : undefined,
      }));
      const totals = await call('viewer.totals', asked, signal);
      setAnswer({ request, viewed, totals });
      await new Promise((resolve) => setTimeout(resolve, SETTLED_MS));
      await call('viewer.prepare', asked, signal);
    }
    load().catch((error: unknown) => {
      if (!signal.aborted) setAnswer(({ viewed }) => ({ request, viewed, problem: toProblem(error) }));
    });
    return () => controller.abort();
  }, [request]);

  const { viewed, totals, problem } = answer;
  const total = viewed?.page.total ?? totals?.rows ?? null;
  return { viewed, totals, total, problem, loading: answer.request !== request, reload };
}
