import { useMemo } from 'react';
import type { Page } from '../../../shared/result.ts';
import { DataGrid } from './grid/data-grid.tsx';
import { gridRows, type RowFeed } from './grid/rows.ts';

/** Rows that are all at hand, such as a preview's. It fills a flex column. */
export function ResultGrid({ page, label }: { page: Page; label: string }) {
  const feed = useMemo((): RowFeed => {
    const rows = gridRows(page);
    const read = async (from: number, count: number) => rows.slice(from, from + count);
    return { key: JSON.stringify(page.columns), columns: page.columns, first: rows, read };
  }, [page]);
  return <DataGrid label={label} feed={feed} total={feed.first.length} />;
}
