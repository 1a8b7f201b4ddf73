import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Help } from './field-frame.tsx';
import styles from './form.module.css';

interface SectionProps {
  title: string;
  help?: string;
  /** Whether it starts open. */
  open?: boolean;
  children: ReactNode;
}

/** A part of a form that folds away. */
export function Section({ title, help, open = true, children }: SectionProps) {
  const [isOpen, setOpen] = useState(open);
  return (
    <details
      className={styles.section}
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>
        <ChevronRight />
        <strong>{title}</strong>
        {help && (
          <span className={`${styles.help} truncate`}>
            <Help text={help} />
          </span>
        )}
      </summary>
      <div className={styles.sectionBody}>{children}</div>
    </details>
  );
}
