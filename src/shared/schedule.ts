import { Cron } from 'croner';
import type { Schedule } from './config/import.ts';

export type Timing = Pick<Schedule, 'interval_minutes' | 'cron'>;

/** The first time after `since` at which a schedule is due; both in milliseconds since 1970. */
export function dueAfter({ interval_minutes, cron }: Timing, since: number): number {
  if (cron === undefined) return since + (interval_minutes ?? Infinity) * 60_000;
  return new Cron(cron).nextRun(new Date(since))?.getTime() ?? Infinity;
}

const UNITS = [
  ['day', 1440],
  ['hour', 60],
] as const;

/** "Every 2 hours". */
export function describeTiming({ interval_minutes: minutes = 0, cron }: Timing): string {
  if (cron !== undefined) return `Cron ${cron}`;
  const [unit, size] = UNITS.find(([, length]) => minutes % length === 0) ?? ['minute', 1];
  return minutes === size ? `Every ${unit}` : `Every ${minutes / size} ${unit}s`;
}
