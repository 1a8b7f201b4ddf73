import type { ReactNode } from 'react';
import { describePlace, type Problem } from '../../shared/problem.ts';
import styles from './problem-card.module.css';
import { type Tone, TONE_ICONS } from './tone.ts';

interface ProblemCardProps {
  problem: Problem;
  tone?: Tone;
  /** The buttons that mend it. */
  children?: ReactNode;
}

/** Messages quote a config's keys in backticks. */
const withCode = (text: string) =>
  text.split(/`([\w$.-]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));

export function ProblemCard({ problem, tone = 'danger', children }: ProblemCardProps) {
  const Icon = TONE_ICONS[tone];
  const place = describePlace(problem);
  return (
    <div className={styles.card} data-tone={tone} role={tone === 'accent' ? 'note' : 'alert'}>
      <Icon />
      <div className={styles.content}>
        <div className={styles.text}>
          <p className={styles.message}>{withCode(problem.message)}</p>
          {problem.hint && <p className="muted">{withCode(problem.hint)}</p>}
          {place && <code className="muted">{place}</code>}
        </div>
        {children && <div className={styles.buttons}>{children}</div>}
      </div>
    </div>
  );
}
