import type { DashboardResult } from '../../../../shared/api/dashboards.ts';
import { Badge } from '../../../ui/badge.tsx';
import { formatRange, formatValue, type Shown } from '../figures.ts';
import { FigureButton } from './figure-button.tsx';
import styles from './panels.module.css';

const percent = new Intl.NumberFormat(undefined, {
  style: 'percent',
  maximumFractionDigits: 1,
  signDisplay: 'exceptZero',
});

function Change({ now, before, better }: { now: number; before: number; better?: 'higher' | 'lower' }) {
  // Against nothing, or a loss, a percentage means nothing.
  if (before <= 0) return null;
  const isBetter = now > before === (better === 'higher');
  const tone = !better || now === before ? 'neutral' : isBetter ? 'success' : 'warning';
  return <Badge tone={tone}>{percent.format((now - before) / before)}</Badge>;
}

export function NumberPanel({ period, ...shown }: Shown & { period: DashboardResult['period'] }) {
  const { panel, onDrill } = shown;
  const [now = null, before = null] = panel.rows[0] ?? [];
  const previous = period?.previous;
  const drillBefore =
    onDrill && previous
      ? () =>
          onDrill(
            { ...previous, previous_from: null, previous_to: null },
            `${panel.title} · ${formatRange(previous)}`,
          )
      : undefined;
  return (
    <>
      <div className={styles.headline}>
        <FigureButton className={styles.number} onPress={onDrill && (() => onDrill({}, panel.title))}>
          {formatValue(shown, now)}
        </FigureButton>
        {now !== null && before !== null && (
          <Change now={Number(now)} before={Number(before)} better={panel.better} />
        )}
      </div>
      {panel.columns.length > 1 && (
        <p className={styles.before}>
          {before === null ? (
            'No earlier period to compare with'
          ) : (
            <FigureButton onPress={drillBefore}>
              {formatValue(shown, before)} in the period before
            </FigureButton>
          )}
        </p>
      )}
    </>
  );
}
