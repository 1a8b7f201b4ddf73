import type { Days } from './api/statements.ts';

export const DEFAULT_PERIOD = '12m';

const DAY = 86_400_000;
const iso = (time: number) => new Date(time).toISOString().slice(0, 10);
const addDays = (day: string, days: number) => iso(Date.parse(day) + days * DAY);
const isDay = (text: string) => !Number.isNaN(Date.parse(text)) && iso(Date.parse(text)) === text;

/** Months since the year 0, and back. */
const monthOf = (day: string) => Number(day.slice(0, 4)) * 12 + Number(day.slice(5, 7)) - 1;
const startOf = (month: number) => iso(Date.UTC(Math.floor(month / 12), month % 12));

export interface Period extends Days {
  id: string;
  /** The period of the same length before it, where the data reaches back into its first month. */
  previous: Days | null;
}

const months = (first: number, count: number): Days => ({
  from: startOf(first),
  to: addDays(startOf(first + count), -1),
});

function daysOf(id: string, data: Days): [Days, Days] | undefined {
  const whole = (first: number, count: number): [Days, Days] => [
    months(first, count),
    months(first - count, count),
  ];
  if (/^[1-9]\d?m$/.test(id)) return whole(monthOf(data.to) - parseInt(id) + 1, parseInt(id));
  if (/^[12]\d{3}$/.test(id)) return whole(Number(id) * 12, 12);
  if (/^[12]\d{3}-(0[1-9]|1[0-2])$/.test(id)) return whole(monthOf(id), 1);
  const [from = '', to = ''] = id === 'all' ? [data.from, data.to] : id.split('..');
  if (!isDay(from) || !isDay(to) || from > to) return undefined;
  const length = (Date.parse(to) - Date.parse(from)) / DAY + 1;
  return [
    { from, to },
    { from: addDays(from, -length), to: addDays(from, -1) },
  ];
}

/**
 * The days of `12m` (the months up to the data's last), `2026`, `2026-03`, `2026-03-05..2026-04-04` or `all`.
 * Any other text is the default period.
 */
export function resolvePeriod(id: string, data: Days): Period {
  const [days, before] = daysOf(id, data) ?? [];
  if (!days || !before) return resolvePeriod(DEFAULT_PERIOD, data);
  const isCovered = monthOf(data.from) <= monthOf(before.from) && data.from <= before.to;
  return { id, ...days, previous: isCovered ? before : null };
}

/** The data's months as `2026-03`, newest first. */
export const monthsIn = ({ from, to }: Days) =>
  Array.from({ length: monthOf(to) - monthOf(from) + 1 }, (_, back) =>
    startOf(monthOf(to) - back).slice(0, 7),
  );
