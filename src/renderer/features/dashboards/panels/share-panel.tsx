import type { CSSProperties } from 'react';
import { drillInto, formatLabel, formatValue, type Shown } from '../figures.ts';
import { GREY } from './colours.ts';
import { FigureButton } from './figure-button.tsx';
import styles from './panels.module.css';

/** Parts in rank, each with a bar against the largest: easier to compare than slices, and to reach by keyboard. */
export function SharePanel(shown: Shown) {
  const { panel, colours, onDrill } = shown;
  const largest = Math.max(...panel.rows.map(([, value]) => Number(value)), Number.MIN_VALUE);
  const plain = panel.rows.some(([label]) => colours.has(String(label))) ? GREY : '--chart-1';
  return (
    <ol className={styles.shares} tabIndex={onDrill ? undefined : 0}>
      {panel.rows.map((row, index) => {
        const [label = null, value = null] = row;
        const bar = {
          '--share': `${(Math.max(0, Number(value)) / largest) * 100}%`,
          '--colour': `var(${colours.get(String(label)) ?? plain})`,
        };
        return (
          <li key={index} style={bar as CSSProperties}>
            <FigureButton className={styles.share} onPress={onDrill && (() => drillInto(shown, row))}>
              <span className="truncate">{formatLabel(label)}</span>{' '}
              <span className="figures">{formatValue(shown, value)}</span>
            </FigureButton>
          </li>
        );
      })}
    </ol>
  );
}
