import { create } from 'zustand';
import { formatDateTime, formatRelative } from './format.ts';

const useNow = create(() => Date.now());
setInterval(() => useNow.setState(Date.now()), 20_000);

/** "5 minutes ago", kept current, with the exact time on hover. */
export function TimeAgo({ time }: { time: string | number }) {
  const now = useNow();
  return (
    <time className="muted" dateTime={new Date(time).toISOString()} title={formatDateTime(time)}>
      {formatRelative(time, now)}
    </time>
  );
}
