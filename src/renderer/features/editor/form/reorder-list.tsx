import { GripVertical } from 'lucide-react';
import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import styles from './reorder-list.module.css';

interface ReorderListProps<Item> {
  label: string;
  items: readonly Item[];
  nameOf: (item: Item, index: number) => string;
  onReorder: (items: Item[]) => void;
  /** `handle` is the grip to put in the row. */
  children: (item: Item, index: number, handle: ReactNode) => ReactNode;
}

const KEY_STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** Rows that move when their grip is dragged, or with the arrow keys while it has the focus. */
export function ReorderList<Item>({ label, items, nameOf, onReorder, children }: ReorderListProps<Item>) {
  const list = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const rows = () => [...(list.current?.children ?? [])];

  function move(from: number, to: number) {
    if (to === from || to < 0 || to >= items.length) return;
    flushSync(() => onReorder(items.toSpliced(from, 1).toSpliced(to, 0, items[from]!)));
    rows()[to]?.querySelector<HTMLElement>(`.${styles.handle}`)?.focus();
  }

  function follow({ clientY }: PointerEvent) {
    const under = rows().findLastIndex((row) => row.getBoundingClientRect().top <= clientY);
    if (drag) setDrag({ ...drag, to: Math.max(0, under) });
  }

  function step(event: KeyboardEvent, index: number) {
    const by = KEY_STEPS[event.key];
    if (!by) return;
    event.preventDefault();
    move(index, index + by);
  }

  const handle = (item: Item, index: number) => (
    <button
      type="button"
      className={styles.handle}
      aria-label={`Move ${nameOf(item, index)}, ${index + 1} of ${items.length}`}
      title="Drag, or press the up and down arrow keys"
      onKeyDown={(event) => step(event, index)}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        setDrag({ from: index, to: index });
      }}
      onPointerMove={follow}
      onPointerUp={() => drag && move(drag.from, drag.to)}
      onLostPointerCapture={() => setDrag(undefined)}
    >
      <GripVertical />
    </button>
  );

  return (
    <ol ref={list} aria-label={label} className={styles.list}>
      {items.map((item, index) => (
        <li
          key={index}
          data-dragged={drag?.from === index}
          data-drop={drag?.to === index ? Math.sign(index - drag.from) : 0}
        >
          {children(item, index, handle(item, index))}
        </li>
      ))}
    </ol>
  );
}
