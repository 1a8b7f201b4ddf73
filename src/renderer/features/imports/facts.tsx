import type { ReactNode } from 'react';
import { formatDateTime, formatRelative } from '../../ui/format.ts';
import styles from './imports.module.css';

/** Short facts side by side, each under its name. */
export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={styles.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="truncate">{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function When({ time }: { time: string }) {
  return (
    <time dateTime={time} title={formatRelative(time)}>
      {formatDateTime(time)}
    </time>
  );
}
