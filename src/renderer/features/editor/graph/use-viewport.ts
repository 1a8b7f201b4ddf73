import { useReactFlow } from '@xyflow/react';
import { type FocusEvent, useEffect, useEffectEvent, useRef } from 'react';

export const WHOLE = { padding: '16px', maxZoom: 1 } as const;

/** Smaller than this, a card's words cannot be read. */
const LEGIBLE_ZOOM = 0.6;

/**
 * Frames the graph again whenever its shape or the pane's size changes: all of it where that can be read,
 * and else the part around the `current` node.
 */
export function useViewport(shape: string, current: string | undefined) {
  const frame = useRef<HTMLElement>(null);
  const { fitView, getZoom } = useReactFlow();
  const centre = (id: string, zoom: number) => fitView({ nodes: [{ id }], minZoom: zoom, maxZoom: zoom });

  const reframe = useEffectEvent(async () => {
    await fitView(WHOLE);
    if (current && getZoom() < LEGIBLE_ZOOM) await centre(current, LEGIBLE_ZOOM);
  });
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => void reframe()));
    observer.observe(frame.current!);
    return () => observer.disconnect();
  }, [shape]);

  /** Brings a card into sight when the keyboard reaches it. */
  function followFocus({ target, currentTarget }: FocusEvent<HTMLElement>) {
    const id = target.closest<HTMLElement>('.react-flow__node')?.dataset.id;
    if (!id || !target.matches(':focus-visible')) return;
    const [card, pane] = [target.getBoundingClientRect(), currentTarget.getBoundingClientRect()];
    const isCut =
      card.top < pane.top || card.bottom > pane.bottom || card.left < pane.left || card.right > pane.right;
    if (isCut) requestAnimationFrame(() => void centre(id, getZoom()));
  }

  return { frame, followFocus, showWhole: () => void fitView(WHOLE) };
}
