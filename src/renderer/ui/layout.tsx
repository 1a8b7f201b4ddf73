import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './layout.module.css';

interface Parent {
  children?: ReactNode;
}

interface PageHeaderProps extends Parent {
  title: string;
  /** A link to what this screen belongs to, shown before the title. */
  parent?: ReactNode;
  /** Quiet facts or badges beside the title. */
  detail?: ReactNode;
}

/** The bar at the top of a screen; `children` are its buttons. A pipeline's tabs have one already. */
export function PageHeader({ title, parent, detail, children }: PageHeaderProps) {
  return (
    <header className={styles.header}>
      <title>{`${title} – Tarn`}</title>
      {parent && <span className={styles.parent}>{parent}</span>}
      <h1 className="truncate">{title}</h1>
      <div className={styles.detail}>{detail}</div>
      {children}
    </header>
  );
}

/** The scrolling part of a screen: one centred column. */
export function PageBody({ width = 'md', children }: Parent & { width?: 'sm' | 'md' | 'full' }) {
  return (
    <div className={styles.scroller}>
      <div className={styles.column} data-width={width}>
        {children}
      </div>
    </div>
  );
}

/** A bar of controls under a header. */
export function Toolbar({ label, children }: Parent & { label: string }) {
  return (
    <fieldset aria-label={label} className={styles.toolbar}>
      {children}
    </fieldset>
  );
}

/** Pushes what follows it in a row or a toolbar to the far end. */
export function Spacer() {
  return <span className={styles.spacer} />;
}

type SpacedProps = Parent & { gap?: 1 | 2 | 3 | 4 | 5 };

export function Row({ gap = 2, children }: SpacedProps) {
  return (
    <div className={styles.row} style={{ gap: `var(--space-${gap})` }}>
      {children}
    </div>
  );
}

export function Stack({ gap = 3, children }: SpacedProps) {
  return (
    <div className={styles.stack} style={{ gap: `var(--space-${gap})` }}>
      {children}
    </div>
  );
}

interface CardProps extends Parent {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table that reaches the edges. */
  flush?: boolean;
}

export function Card({ title, description, actions, flush, children }: CardProps) {
  return (
    <section className={styles.card} aria-label={title}>
      {title && (
        <div className={styles.cardHeader}>
          <div>
            <h2>{title}</h2>
            {description && <p>{description}</p>}
          </div>
          {actions}
        </div>
      )}
      <div className={styles.cardBody} data-flush={flush}>
        {children}
      </div>
    </section>
  );
}

/** Headline figures side by side. */
export function Stats({
  stats,
}: {
  stats: readonly { label: string; value: ReactNode; note?: ReactNode }[];
}) {
  return (
    <dl className={styles.stats}>
      {stats.map(({ label, value, note }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd className={styles.figure}>{value}</dd>
          {note && <dd>{note}</dd>}
        </div>
      ))}
    </dl>
  );
}

interface EmptyStateProps extends Parent {
  icon: LucideIcon;
  title: string;
  /** What to do next. */
  description: ReactNode;
}

/** `children` are its buttons. */
export function EmptyState({ icon: Icon, title, description, children }: EmptyStateProps) {
  return (
    <div className={styles.empty}>
      <span className={styles.emptyIcon}>
        <Icon />
      </span>
      <h2>{title}</h2>
      <p>{description}</p>
      {children && <div className={styles.emptyButtons}>{children}</div>}
    </div>
  );
}
