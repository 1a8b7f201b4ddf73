import { LoaderCircle } from 'lucide-react';
import { ProgressBar as AriaProgressBar } from 'react-aria-components';
import styles from './loading.module.css';

export function Spinner() {
  return <LoaderCircle className={styles.spinner} />;
}

/** Stands for content on its way. It appears late, so that a quick answer does not flicker. */
export function Skeleton({ lines = 4 }: { lines?: number }) {
  return (
    <output className={styles.skeleton} aria-label="Loading">
      {Array.from({ length: lines }, (_, index) => (
        <span key={index} />
      ))}
    </output>
  );
}

/** Without a `fraction` it only shows that work goes on. */
export function ProgressBar({ label, fraction }: { label: string; fraction?: number }) {
  return (
    <AriaProgressBar
      aria-label={label}
      className={styles.track}
      value={fraction}
      maxValue={1}
      isIndeterminate={fraction === undefined}
    >
      {({ percentage }) => <div className={styles.fill} style={{ width: `${percentage ?? 30}%` }} />}
    </AriaProgressBar>
  );
}
