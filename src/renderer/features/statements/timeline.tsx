import type { AccountSummary, Days } from '../../../shared/api/statements.ts';
import styles from './statements.module.css';
import { formatDays } from './use-statements.ts';

const DAY_MS = 86_400_000;
const MOST_TICKS = 7;
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 1200];

const months = new Intl.DateTimeFormat(undefined, { month: 'short', year: 'numeric', timeZone: 'UTC' });

/** Whole months, counted from the year 0; `end` is the first that is left out. */
interface Scale {
  start: number;
  end: number;
}

const monthOf = (date: string) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7)) - 1;
const timeOf = (month: number) => Date.UTC(Math.floor(month / 12), month % 12);

export function scaleOf(accounts: AccountSummary[]): Scale {
  const covered = accounts.flatMap((account) => account.covered);
  return {
    start: Math.min(...covered.map(({ from }) => monthOf(from))),
    end: Math.max(...covered.map(({ to }) => monthOf(to))) + 1,
  };
}

const percent = (time: number, { start, end }: Scale) =>
  (100 * (time - timeOf(start))) / (timeOf(end) - timeOf(start));

function ticksOf({ start, end }: Scale): number[] {
  const step = MONTH_STEPS.find((size) => (end - start) / size <= MOST_TICKS) ?? end - start;
  const all = Array.from({ length: end - start }, (_, index) => start + index);
  return all.filter((month) => month % step === 0 && end - month >= step / 2);
}

export function Axis({ scale }: { scale: Scale }) {
  return (
    <div className={styles.axis} aria-hidden>
      {ticksOf(scale).map((month) => (
        <span key={month} style={{ left: `${percent(timeOf(month), scale)}%` }}>
          {months.format(timeOf(month))}
        </span>
      ))}
    </div>
  );
}

/** The days that an account's statements cover, and the gaps between them. */
export function Timeline({ account: { covered, gaps }, scale }: { account: AccountSummary; scale: Scale }) {
  function bar(days: Days, kind: 'Covered' | 'Gap', index: number) {
    const left = percent(Date.parse(days.from), scale);
    const width = percent(Date.parse(days.to) + DAY_MS, scale) - left;
    const style = { left: `${left}%`, width: `${width}%` };
    return <span key={kind + index} data-kind={kind} title={`${kind}: ${formatDays(days)}`} style={style} />;
  }
  return (
    <figure className={styles.timeline} aria-label={`Covers ${covered.map(formatDays).join(', ')}`}>
      {covered.map((days, index) => bar(days, 'Covered', index))}
      {gaps.map((days, index) => bar(days, 'Gap', index))}
    </figure>
  );
}
