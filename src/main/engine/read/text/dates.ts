import months from '../../../../../resources/banks/months.json' with { type: 'json' };
import type { DateOrder } from '../../../../shared/bank-reading.ts';
import { fold } from './fold.ts';
import { memoize } from './memoize.ts';

/** A cell's date in each order of day, month and year: ISO, or null where that order gives no date. */
export interface WrittenDate extends Record<DateOrder, string | null> {
  /** `fixed` dates read the same in any order. A `number` is a date only under a header that says so. */
  style: 'fixed' | 'dotted' | 'slashed' | 'number';
}

/** Stands for the year in dates written without one. It is a leap year, so 29 February is a date. */
export const NO_YEAR = '0000';

const MONTHS = new Map(
  months.flatMap((names, index) => names.map((name) => [fold(name), index + 1] as const)),
);
const ERAS: Record<string, number> = { 令和: 2018, 令: 2018, R: 2018, 平成: 1988, 平: 1988, H: 1988 };
export const BUDDHIST_YEARS = 543;
const TAIWAN_YEARS = 1911;
const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

const TIME =
  /(?:^|T|,?\s+(?:(?:at|um|à|kl\.?|[-/|])\s+)?|(?<=\d{4})[-,_/])\d{1,2}[:h時]\d\d(?:[:分]\d\d)?(?:[.,]\d+)?[分秒]?\s*(?:[ap]\.?m\.?)?\s*(?:[A-Z]{1,4}|Uhr)?\s*(?:[-+]\d\d?(?::?\d\d)?(?: UTC| GMT)?)?(?:\s|$)/i;
/** The commonest cells that have digits and are no date. */
const AMOUNT = /^(?:-\d+|\d{3,})[.,]\d\d$/;
const WEEKDAY =
  /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+|^\p{L}{2,10}\.?,\s+(?=\d)|\s*\(\p{L}{1,3}\)$|,?\s+(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*$/iu;

export const scanDate = memoize((cell): WrittenDate | null => {
  if (cell.length > 48 || cell.length < 3 || !/\p{Nd}/u.test(cell) || AMOUNT.test(cell)) return null;
  const text = cell
    .normalize('NFKC')
    .replaceAll(/^'|(?:\.\d+)?\[.*\]$|(?<=\d) as of \S+$/g, '')
    .replace(TIME, ' ')
    .trim()
    .replace(WEEKDAY, '');
  if (/^\d+(?:\.\d{3,})?$|^\d{8}\.0$/.test(text)) return fromNumber(text.replace(/\.0$/, ''));
  return fromNumerals(text) ?? fromCharacters(text) ?? fromMonthName(text);
});

export function isMonthName(foldedWord: string): boolean {
  return MONTHS.has(foldedWord);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS;
}

function iso(year: string, month: string | number, day: string | number): string | null {
  const full = fullYear(year);
  const [m, d] = [Number(month), Number(day)];
  if (full === null || m < 1 || m > 12 || d < 1 || d > new Date(Date.UTC(full || 2000, m, 0)).getUTCDate())
    return null;
  return `${String(full).padStart(4, '0')}-${String(m).padStart(2, '0')}-${String(d).padStart(2, '0')}`;
}

function fullYear(year: string): number | null {
  const value = Number(year);
  if (year === '') return 0;
  if (year.length === 2) return value + (value < 70 ? 2000 : 1900);
  if (/^1[0-3]\d$/.test(year)) return value + TAIWAN_YEARS;
  if (value > 2500 && value < 2600) return value - BUDDHIST_YEARS;
  return value >= 1950 && value < 2100 ? value : null;
}

function fixed(date: string | null): WrittenDate | null {
  return date === null ? null : { style: 'fixed', dmy: date, mdy: date, ymd: date };
}

function inAnyOrder(style: WrittenDate['style'], a: string, b: string, c: string): WrittenDate | null {
  const ymd = c === '' ? iso('', a, b) : c.length > 2 ? null : iso(a, b, c);
  const date = { style, dmy: iso(c, b, a), mdy: iso(c, a, b), ymd };
  return (date.dmy ?? date.mdy ?? date.ymd) ? date : null;
}

function numbered(time: number): WrittenDate {
  const date = new Date(time).toISOString().slice(0, 10);
  return { style: 'number', dmy: date, mdy: date, ymd: date };
}

function fromNumber(text: string): WrittenDate | null {
  if (/^[34]\d{4}(?:\.|$)/.test(text)) return numbered(SPREADSHEET_EPOCH + parseInt(text) * DAY_MS);
  // Seconds or milliseconds since 1970.
  if (/^1[2-8]\d{8}(?:\d{3})?$/.test(text)) return numbered(Number(text.slice(0, 10)) * 1000);
  const yearFirst = /^(\d{4})(\d\d)(\d\d)(?:\d{4}|\d{6})?$/.exec(text);
  const date =
    yearFirst && /^(?:19|20)/.test(text) ? fixed(iso(yearFirst[1]!, yearFirst[2]!, yearFirst[3]!)) : null;
  // A spreadsheet drops the leading zero of 01022024.
  const parts = /^(\d\d?)(\d\d)(20\d\d)$/.exec(text) ?? /^(\d\d)(\d\d)(\d\d)$/.exec(text);
  return date ?? (parts && inAnyOrder('number', parts[1]!, parts[2]!, parts[3]!));
}

function fromNumerals(text: string): WrittenDate | null {
  const parts = /^(\d{1,4})([-/. ]) ?(\d\d?)(?:(?:\2|') ?(\d{1,4}))?(\.)?(?: \d\d\.\d\d(?:\.\d\d)?)?$/.exec(
    text,
  );
  if (!parts) return null;
  const [, a = '', separator, b = '', c = '', finalDot] = parts;
  if (c.length === 3) return null;
  if (a.length > 2) return c && c.length < 3 ? fixed(iso(a, b, c)) : null;
  if (separator === ' ' && c.length < 4) return null;
  if (separator !== '.') return inAnyOrder('slashed', a, b, c);
  return inAnyOrder(c || finalDot ? 'dotted' : 'number', a, b, c);
}

/** Dates of East Asia: `2024年1月5日`, `令和6年1月5日`, `R6.1.5`. */
function fromCharacters(text: string): WrittenDate | null {
  const era = /^(令和?|平成?|[RH])\.? ?(\d\d?|元)[-/.年] ?(\d\d?)[-/.月] ?(\d\d?)日?$/.exec(text);
  if (era) return fixed(iso(String(ERAS[era[1]!]! + (Number(era[2]) || 1)), era[3]!, era[4]!));
  const parts = /^(?:(\d{4})[年년] ?)?(\d\d?)[月월] ?(\d\d?)[日일]$/.exec(text);
  return parts && fixed(iso(parts[1] ?? '', parts[2]!, parts[3]!));
}

function fromMonthName(text: string): WrittenDate | null {
  if (/\d[.,]\d\d$/.test(text) && !/\d[.,]\d{4}$/.test(text)) return null;
  const words = fold(text)
    .split(' ')
    .filter((word) => !/^(?:st|nd|rd|th|er|of|de|del|r|г)$/.test(word));
  const names = words.filter((word) => !/^\d/.test(word));
  const month = names.length === 1 ? MONTHS.get(names[0]!) : undefined;
  const [first, second = '', third] = words.filter((word) => /^\d/.test(word));
  if (!month || !first || third) return null;
  return fixed(first.length === 4 ? iso(first, month, second) : iso(second, month, first));
}

const DATE_IN_TEXT =
  /(?<![\d.,])(?:(?:令和|平成)?\d{1,4}[-/.年] ?\d\d?[-/.月] ?\d{1,4}日?|\d\d?(?:st|nd|rd|th|\.)?[- /]?(?:de )?\p{L}{3,12}\.?[- /,]*(?:de )?\d{2}(?:\d\d)?|(?:19|20)\d{6})(?!\d)/gu;
const MONTH_FIRST_IN_TEXT = /\p{L}{3,12}\.? \d\d?(?:st|nd|rd|th)?,? \d{4}/gu;

/** The dates, with their years, that stand in a title or a file name. */
export function findDates(text: string): WrittenDate[] {
  const short = text.slice(0, 400);
  const monthFirst = (short.match(MONTH_FIRST_IN_TEXT) ?? []).filter((match) => scanDate(match));
  const rest = monthFirst.reduce((left, match) => left.replace(match, ' '), short);
  return [...monthFirst, ...(rest.match(DATE_IN_TEXT) ?? [])].flatMap((match) => scanDate(match) ?? []);
}
