import type { ReactNode } from 'react';
import styles from './panels.module.css';

/** A figure that leads to its rows, or plain text where the panel has none to show. */
export function FigureButton(props: { className?: string; onPress?: () => void; children: ReactNode }) {
  const { className = '', onPress, children } = props;
  if (!onPress) return <span className={className}>{children}</span>;
  return (
    <button type="button" className={`${styles.figure} ${className}`} onClick={onPress}>
      {children}
    </button>
  );
}
