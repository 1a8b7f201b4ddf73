import { X } from 'lucide-react';
import { IconButton } from '../../../ui/button.tsx';
import { PaneBoundary } from '../../../ui/pane-boundary.tsx';
import { Segmented } from '../../../ui/toggle.tsx';
import type { Viewed } from '../use-viewed-rows.ts';
import { useView, useViewActions } from '../view-store.ts';
import { ColumnProfile } from './column-profile.tsx';
import styles from './panels.module.css';
import { RowDetails } from './row-details.tsx';

const PANELS = [
  { id: 'row', label: 'Row' },
  { id: 'column', label: 'Column' },
] as const;

export function SidePanel({ viewed }: { viewed: Viewed }) {
  const panel = useView((state) => state.panel);
  const { set } = useViewActions();
  if (!panel) return null;
  return (
    <aside className={styles.panel} aria-label="Details">
      <div className={styles.bar}>
        <Segmented label="Details of" options={PANELS} value={panel} onChange={(id) => set({ panel: id })} />
        <IconButton icon={X} label="Close details" onPress={() => set({ panel: undefined })} />
      </div>
      {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- what scrolls has to take the keyboard */}
      <div className={styles.body} tabIndex={0}>
        <PaneBoundary>
          {panel === 'row' ? <RowDetails viewed={viewed} /> : <ColumnProfile viewed={viewed} />}
        </PaneBoundary>
      </div>
    </aside>
  );
}
