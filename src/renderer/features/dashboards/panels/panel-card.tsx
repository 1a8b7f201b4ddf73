import { ChartColumn, Ellipsis, Table2, Trash2 } from 'lucide-react';
import { type CSSProperties, useState } from 'react';
import type { DashboardResult } from '../../../../shared/api/dashboards.ts';
import type { PanelType } from '../../../../shared/dashboard.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Menu } from '../../../ui/menu.tsx';
import { PaneBoundary } from '../../../ui/pane-boundary.tsx';
import { ProblemCard } from '../../../ui/problem-card.tsx';
import { lazyNamed } from '../../feature.ts';
import type { Shown } from '../figures.ts';
import { NumberPanel } from './number-panel.tsx';
import styles from './panels.module.css';
import { SharePanel } from './share-panel.tsx';
import { TablePanel } from './table-panel.tsx';

export const Chart = lazyNamed(() => import('./chart.tsx'), 'Chart');

/** In twelfths of the dashboard. */
const WIDTHS: Record<PanelType, number> = { number: 4, bar: 6, line: 6, share: 4, flow: 8, table: 12 };

interface PanelCardProps extends Shown {
  period: DashboardResult['period'];
  onRemove: () => Promise<void>;
}

function Body({ period, asTable, ...shown }: Omit<PanelCardProps, 'onRemove'> & { asTable: boolean }) {
  const { type, rows, problem, empty = 'Nothing to show for these filters.' } = shown.panel;
  if (problem) return <ProblemCard problem={problem} />;
  if (type === 'number') return <NumberPanel {...shown} period={period} />;
  if (rows.length === 0) return <p className={styles.empty}>{empty}</p>;
  if (type === 'table' || asTable) return <TablePanel {...shown} />;
  return type === 'share' ? <SharePanel {...shown} /> : <Chart {...shown} />;
}

export function PanelCard({ onRemove, ...props }: PanelCardProps) {
  const { type, title, width = WIDTHS[type], problem } = props.panel;
  const [asTable, setAsTable] = useState(false);
  const remove = { id: 'remove', title: 'Remove panel…', icon: Trash2, danger: true, run: onRemove };
  return (
    <section
      className={styles.panel}
      aria-label={title}
      data-type={problem ? undefined : type}
      style={{ '--width': width } as CSSProperties}
    >
      <header>
        <h2 className="truncate">{title}</h2>
        {['bar', 'line', 'flow'].includes(type) && (
          <IconButton
            size="sm"
            icon={asTable ? ChartColumn : Table2}
            label={asTable ? 'Show as a chart' : 'Show as a table'}
            onPress={() => setAsTable(!asTable)}
          />
        )}
        <Menu actions={[remove]}>
          <IconButton size="sm" icon={Ellipsis} label="Panel menu" />
        </Menu>
      </header>
      <div className={styles.body}>
        <PaneBoundary>
          <Body {...props} asTable={asTable} />
        </PaneBoundary>
      </div>
    </section>
  );
}
