import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { PaneBoundary } from './pane-boundary.tsx';
import styles from './split-pane.module.css';

const SMALLEST = 15;
const LARGEST = 85;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3 };

interface SplitPaneProps {
  label: string;
  /** `row` puts the panes side by side. */
  direction?: 'row' | 'column';
  /** The first pane's share at the start, in percent. */
  initial?: number;
  /** With no second pane, the first takes all the room. */
  children: [ReactNode, ReactNode];
}

export function SplitPane({ label, direction = 'row', initial = 50, children }: SplitPaneProps) {
  const [first, second] = children;
  const [share, setShare] = useState(initial);
  const frame = useRef<HTMLDivElement>(null);
  const resize = (percent: number) => setShare(Math.min(LARGEST, Math.max(SMALLEST, percent)));

  function drag({ currentTarget, pointerId, clientX, clientY }: PointerEvent) {
    if (!frame.current || !currentTarget.hasPointerCapture(pointerId)) return;
    const { left, top, width, height } = frame.current.getBoundingClientRect();
    resize(100 * (direction === 'row' ? (clientX - left) / width : (clientY - top) / height));
  }

  const handle = {
    role: 'separator',
    tabIndex: 0,
    'aria-label': label,
    'aria-orientation': direction === 'row' ? 'vertical' : 'horizontal',
    'aria-valuenow': Math.round(share),
    onPointerDown: (event: PointerEvent) => event.currentTarget.setPointerCapture(event.pointerId),
    onPointerMove: drag,
    onKeyDown: (event: KeyboardEvent) => resize(share + (KEY_STEPS[event.key] ?? 0)),
  } as const;

  return (
    <div ref={frame} className={styles.split} style={{ flexDirection: direction }}>
      <div className={styles.pane} style={{ flexGrow: share }}>
        <PaneBoundary>{first}</PaneBoundary>
      </div>
      {second && (
        <>
          <div className={styles.handle} {...handle} />
          <div className={styles.pane} style={{ flexGrow: 100 - share }}>
            <PaneBoundary>{second}</PaneBoundary>
          </div>
        </>
      )}
    </div>
  );
}
