const counts = new Intl.NumberFormat();
const compact = new Intl.NumberFormat(undefined, { notation: 'compact' });
const days = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeZone: 'UTC' });
const moments = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const clock = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
/** In English, like the sentences that it stands in. */
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });

export const formatCount = (count: number | bigint) => counts.format(count);

/** "203", "24K", "10M". */
export const formatCompact = (count: number) => compact.format(count);

/** "1 file", "1,204 files". */
export const plural = (count: number, one: string, many = `${one}s`) =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A calendar day such as `2026-09-30`, which is the same in every time zone. */
export const formatDate = (day: string) => days.format(new Date(day));

export const formatDateTime = (time: string | number) => moments.format(new Date(time));
export const formatTime = (time: string | number) => clock.format(new Date(time));

/** "5 minutes ago" or "in 2 hours"; beyond a week, the date. */
export function formatRelative(time: string | number, now = Date.now()): string {
  const minutes = (new Date(time).getTime() - now) / 60_000;
  const distance = Math.abs(minutes);
  if (distance < 1) return 'just now';
  if (distance < 60) return relative.format(Math.trunc(minutes), 'minute');
  if (distance < 24 * 60) return relative.format(Math.trunc(minutes / 60), 'hour');
  if (distance < 7 * 24 * 60) return relative.format(Math.trunc(minutes / (24 * 60)), 'day');
  return formatDateTime(time);
}

/** Making one takes far longer than using it. */
const moneyFormats = new Map<string, Intl.NumberFormat>();

/** An amount given as decimal text stays exact. Without an ISO currency code it has no symbol. */
export function formatMoney(
  amount: number | string,
  currency?: string | null,
  options?: Intl.NumberFormatOptions,
): string {
  const style: Intl.NumberFormatOptions =
    currency && /^[a-z]{3}$/i.test(currency)
      ? { style: 'currency', currency }
      : { minimumFractionDigits: Math.min(2, options?.maximumFractionDigits ?? 2), maximumFractionDigits: 2 };
  const key = JSON.stringify([style, options]);
  if (!moneyFormats.has(key))
    moneyFormats.set(key, new Intl.NumberFormat(undefined, { ...style, ...options }));
  return moneyFormats.get(key)!.format(amount as number);
}

const roughly = (value: number) =>
  value.toLocaleString(undefined, { maximumFractionDigits: value < 10 ? 1 : 0 });

const BYTE_UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

export function formatBytes(bytes: number): string {
  const power = Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${roughly(bytes / 1000 ** power)} ${BYTE_UNITS[power]}`;
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.round(milliseconds)} ms`;
  const seconds = Math.round(milliseconds / 1000);
  if (seconds < 60) return `${roughly(milliseconds / 1000)} s`;
  return `${formatCount(Math.floor(seconds / 60))} min ${seconds % 60} s`;
}

/** The last part of a path of any system. */
export const fileName = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path;
