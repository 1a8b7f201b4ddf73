import { useEffect, useMemo, useReducer, useRef, useState } from 'react';
import type { RowsPage, Totals } from '../../../shared/api/viewer.ts';
import { type Problem, toProblem } from '../../../shared/problem.ts';
import type { RowSource, View } from '../../../shared/view.ts';
import { call } from '../../api/client.ts';
import { useEvent } from '../../api/use-event.ts';
import { gridRows, PAGE_ROWS, type RowFeed } from './grid/rows.ts';
import { ROW_HEIGHT } from './grid/theme.ts';

/** Totals take every core, so on a large source they wait this long for the first rows to be drawn. */
const DRAWING_MS = 200;
const LARGE_ROWS = 100_000;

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
  const first = gridRows(page);
  return {
    key: JSON.stringify([view, page.columns]),
    columns: page.columns,
    first,
    read: async (from, count, signal) =>
      from + count <= first.length || first.length === page.total
        ? first.slice(from, from + count)
        : gridRows(await call('viewer.rows', { source, view, from, count }, signal)),
  };
}

/** Each row of a sorted or filtered view may be in a part of the files of its own, so it starts with a screenful. */
const firstCount = ({ sort, filters, search }: View) =>
  sort.length > 0 || filters.length > 0 || search ? Math.ceil(innerHeight / ROW_HEIGHT) : PAGE_ROWS;

const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** After a sort the other end is the likeliest jump. It takes a scan to find, so that follows the first page's. */
async function findEnd({ view, page, feed }: Viewed, signal: AbortSignal): Promise<void> {
  if (view.sort.length === 0 || !page.total) return;
  await feed.read(0, PAGE_ROWS, signal);
  await feed.read(page.total - 1, 1, signal);
}

/** A sort does not change a view's totals. */
const totalsKey = ({ view, page }: Viewed) => JSON.stringify([{ ...view, sort: [] }, page.columns]);

interface Answer {
  request?: object;
  viewed?: Viewed;
  totals?: Totals;
  problem?: Problem;
}

/** Loads a view's first rows and then, so as not to hold those up, its totals. Keep `source`'s identity stable. */
export function useViewedRows(source: RowSource, view: View) {
  const [round, reload] = useReducer((count: number) => count + 1, 0);
  const request = useMemo(() => ({ source, view, round }), [source, view, round]);
  const [answer, setAnswer] = useState<Answer>({});
  const summed = useRef<typeof request & { key: string; totals: Totals }>(undefined);

  useEvent('tables.changed', ({ slug, tables }) => {
    if (source.kind === 'table' && source.slug === slug && tables.includes(source.table)) reload();
  });
  useEvent('connection.changed', ({ connected }) => connected && reload());

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const asked = { source: request.source, view: request.view };
    async function load() {
      const page = await call('viewer.rows', { ...asked, from: 0, count: firstCount(asked.view) }, signal);
      const viewed = { ...asked, page, feed: feedOf(asked.source, asked.view, page) };
      setAnswer(({ viewed: before, totals }) => ({
        request,
        viewed,
        totals: before && totalsKey(before) === totalsKey(viewed) ? totals : undefined,
      }));
      const isLarge = page.sourceRows > LARGE_ROWS;
      if (isLarge) await pause(DRAWING_MS);
      const key = totalsKey(viewed);
      if (
        summed.current?.key !== key ||
        summed.current.source !== request.source ||
        summed.current.round !== request.round
      ) {
        summed.current = { ...request, key, totals: await call('viewer.totals', asked, signal) };
      }
      signal.throwIfAborted();
      setAnswer({ request, viewed, totals: summed.current.totals });
      if (!isLarge) return;
      await Promise.all([findEnd(viewed, signal), pause(SETTLED_MS)]);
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
