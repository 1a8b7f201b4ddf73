import { useEffect, useRef, useState } from 'react';
import type { LogLine } from '../../../shared/run.ts';
import { formatTime } from '../../ui/format.ts';
import { Card } from '../../ui/layout.tsx';
import { Segmented } from '../../ui/toggle.tsx';
import type { Tone } from '../../ui/tone.ts';
import styles from './runs.module.css';

const LEVEL_TONES: Record<LogLine['level'], Tone | undefined> = {
  info: undefined,
  warn: 'warning',
  error: 'danger',
};
const VIEWS = [
  { id: 'all', label: 'Everything' },
  { id: 'warnings', label: 'Warnings' },
] as const;

/** How near its end a log must be scrolled to keep following new lines. */
const FOLLOW_PIXELS = 24;

export function RunLog({ log }: { log: readonly LogLine[] }) {
  const [view, setView] = useState<'all' | 'warnings'>('all');
  const lines = view === 'all' ? log : log.filter(({ level }) => level !== 'info');
  const scroller = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);

  useEffect(() => {
    if (isFollowing.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
  });

  const region = { role: 'log', 'aria-label': 'Log lines', tabIndex: 0 };
  return (
    <Card
      title="Log"
      flush
      actions={<Segmented label="Lines" options={VIEWS} value={view} onChange={setView} />}
    >
      <div
        {...region}
        ref={scroller}
        className={styles.log}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          isFollowing.current = scrollHeight - scrollTop - clientHeight < FOLLOW_PIXELS;
        }}
      >
        {lines.map(({ at, level, message }, index) => (
          <p key={index} data-tone={LEVEL_TONES[level]}>
            <time dateTime={at}>{formatTime(at)}</time>
            {message}
          </p>
        ))}
        {lines.length === 0 && (
          <p className="muted">{view === 'all' ? 'Nothing is logged.' : 'No warnings.'}</p>
        )}
      </div>
    </Card>
  );
}
