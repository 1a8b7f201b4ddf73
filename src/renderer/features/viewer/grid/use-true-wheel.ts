import { type RefObject, useEffect } from 'react';
import { ROW_HEIGHT } from './theme.ts';

/**
 * No element can be as tall as ten million rows, so the grid lets one pixel of scrolling stand for several, and
 * a turn of the wheel would skip rows. This slows the wheel by as much.
 */
export function useTrueWheel(frame: RefObject<HTMLElement | null>, rows: number | null): void {
  useEffect(() => {
    const element = frame.current;
    if (!element || !rows || rows < 200_000) return undefined;
    let owed = 0;
    function scroll(event: WheelEvent) {
      const viewport = element!.querySelector('.ag-grid-viewport');
      const stretch = viewport ? (rows! * ROW_HEIGHT) / viewport.scrollHeight : 1;
      if (!viewport || stretch < 1.1 || event.ctrlKey || event.shiftKey) return;
      event.preventDefault();
      // The scroll position is rounded at such heights, so what a small step falls short by is carried over.
      const before = viewport.scrollTop;
      owed += event.deltaY / stretch;
      viewport.scrollBy(event.deltaX, owed);
      owed = Math.max(-4, Math.min(4, owed - (viewport.scrollTop - before)));
    }
    element.addEventListener('wheel', scroll, { passive: false });
    return () => element.removeEventListener('wheel', scroll);
  }, [frame, rows]);
}
