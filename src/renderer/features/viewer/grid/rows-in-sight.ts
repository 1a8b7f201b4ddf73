import type { GridApi } from 'ag-grid-community';
import type { GridRow, RowFeed } from './rows.ts';

const afterNextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

async function fillBlankRows(api: GridApi<GridRow>, feed: RowFeed, signal: AbortSignal): Promise<void> {
  const blankNode = (index: number) => {
    const node = api.getDisplayedRowAtIndex(index);
    return node?.data ? undefined : node;
  };
  let [first, last] = [api.getFirstDisplayedRowIndex(), api.getLastDisplayedRowIndex()];
  while (first <= last && !blankNode(first)) first++;
  while (first <= last && !blankNode(last)) last--;
  if (first > last) return;
  const rows = await feed.read(first, last - first + 1, signal);
  if (signal.aborted) return;
  for (const [offset, row] of rows.entries()) {
    const node = blankNode(first + offset);
    if (!node) continue;
    // When its page comes, the grid would draw a row without an id all over again.
    node.id = String(first + offset);
    node.setData(row);
  }
  await afterNextFrame();
}

/**
 * Reads the rows in sight ahead of their page, which in a large sorted or filtered view takes several times as
 * long. One read is under way at a time, and the next is of wherever the user has got to by then.
 */
export function rowsInSight(currentFeed: () => RowFeed, signal: AbortSignal) {
  let filling: Promise<void> | undefined;
  let hasMoved = false;

  async function fillUntilStill(api: GridApi<GridRow>): Promise<void> {
    while (hasMoved && !signal.aborted) {
      hasMoved = false;
      // The page meets the same failure, and reports it.
      await fillBlankRows(api, currentFeed(), signal).catch(() => undefined);
    }
  }

  return function fill(api: GridApi<GridRow>): Promise<void> {
    hasMoved = true;
    return (filling ??= fillUntilStill(api).finally(() => (filling = undefined)));
  };
}
