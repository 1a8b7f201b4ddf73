import type { DateOrder } from '../../../../../shared/bank-reading.ts';
import { currencyIs } from '../../text/currencies.ts';
import { daysBetween, findDates, NO_YEAR, scanDate, type WrittenDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { type Clues, type Decision, fromSiblings } from '../table/clues.ts';
import { varietyOf, withRole } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import { datesInTitles, periodInTitles } from '../table/titles.ts';
import { count, sole } from '../tally.ts';
import { TEXT_ROLES } from '../words/header-roles.ts';
import { phrases } from '../words/vocabulary.ts';

export const ORDER_NAMES: Record<DateOrder, string> = {
  dmy: 'day first',
  mdy: 'month first',
  ymd: 'year first',
};

const ORDERS: DateOrder[] = ['dmy', 'mdy', 'ymd'];
const DAYS_TO_BOOK = 10;

interface Dates {
  clues: Clues;
  /** The distinct dates of the date column, and the cells that they were written as. */
  written: Map<string, WrittenDate>;
  /** For each column of dates, the date in every row. */
  series: (WrittenDate | null)[][];
}

/** A piece of evidence says which orders it allows. It counts if it rules out some, but not all. */
interface Test {
  basis: 'proof' | 'habit';
  reason: string;
  allows: (order: DateOrder, dates: Dates) => boolean;
}

const TESTS: Test[] = [
  {
    basis: 'proof',
    reason: 'the header says so',
    allows: (order, { clues }) => declaredOrder(clues) === order,
  },
  { basis: 'proof', reason: 'they lie in the period that the file names', allows: liesInPeriod },
  { basis: 'proof', reason: 'the dates in the title rows are written so', allows: fitsTitleDates },
  { basis: 'proof', reason: 'read so, each row is booked within days', allows: isBookedSoon },
  { basis: 'proof', reason: 'only then are the rows in order', allows: isSorted },
  {
    basis: 'habit',
    reason: 'other files of this layout have them so',
    allows: (order, dates) => fromSiblings(dates.clues, 'date_order') === order && !scatters(order, dates),
  },
  {
    basis: 'habit',
    reason: 'this bank is known to write them so',
    allows: (order, dates) => dates.clues.known?.date_order === order && !scatters(order, dates),
  },
  {
    basis: 'habit',
    reason: 'dates with dots are written so',
    allows: (order, dates) =>
      order !== 'mdy' &&
      all(dates).every(({ style }) => style === 'dotted') &&
      !(mayBeAmerican(dates.clues) && scatters(order, dates)),
  },
  {
    basis: 'habit',
    reason: 'that is the custom where this language or currency is used',
    allows: isCustomary,
  },
  {
    basis: 'habit',
    reason: 'otherwise the account would move on just one day of each month',
    allows: (order, dates) => isEverydayAccount(dates) && scatters(rivalOf(order), dates),
  },
];

/** `dateColumns` starts with the column that dates the transactions. */
export function decideDateOrder(clues: Clues, dateColumns: number[]): Decision<DateOrder> {
  if (clues.choices.date_order) return { value: clues.choices.date_order, basis: 'proof' };
  const cells = dateColumns.map((column) => clues.table.data.map((row) => cellAt(row, column)));
  const written = new Map<string, WrittenDate>();
  for (const cell of cells.flat()) {
    const date = scanDate(cell);
    if (date && date.style !== 'fixed') written.set(cell, date);
  }
  if (written.size === 0) return { value: 'ymd', basis: 'habit' };
  const dates: Dates = { clues, written, series: cells.map((column) => column.map(scanDate)) };
  let orders = possibleOrders(dates);
  if (orders.length === 1) return provenByDates(orders[0]!, written);
  if (all(dates).every((date) => sole(orders.map((order) => date[order])) !== undefined)) {
    return { value: orders[0]!, basis: 'habit' };
  }
  for (const { basis, reason, allows } of TESTS) {
    const allowed = orders.filter((order) => allows(order, dates));
    if (allowed.length > 0) orders = allowed;
    if (orders.length === 1)
      return { value: orders[0]!, basis, reason: `Dates are ${ORDER_NAMES[orders[0]!]}: ${reason}.` };
  }
  return { value: orders[0]!, basis: 'open', rivals: orders };
}

const mayBeAmerican = ({ language, currency, choices }: Clues) =>
  !language?.date_order && choices.delimiter === ',' && !currencyIs('day_first', currency);
const rivalOf = (order: DateOrder) => (order === 'dmy' ? 'mdy' : 'dmy');
const all = ({ written }: Dates) => [...written.values()];
const read = (dates: Dates, order: DateOrder) =>
  all(dates)
    .flatMap((date) => date[order] ?? [])
    .sort();

function span(dates: Dates, order: DateOrder): number {
  const days = read(dates, order);
  return daysBetween(days[0]!, days.at(-1)!);
}

/** The orders in which most cells are dates. With two-digit years, the wrong end spreads them over decades. */
function possibleOrders(dates: Dates): DateOrder[] {
  const readable = ORDERS.map((order) => read(dates, order).length);
  const orders = ORDERS.filter((_, index) => readable[index] === Math.max(...readable));
  if (!orders.includes('ymd') || orders.length === 1) return orders;
  const others = orders.filter((order) => order !== 'ymd');
  if (read(dates, 'ymd')[0]!.startsWith(NO_YEAR)) {
    return dates.clues.language?.date_order === 'ymd' && dates.clues.currency === 'JPY' ? ['mdy'] : others;
  }
  const yearLast = Math.min(...others.map((order) => span(dates, order)));
  const yearFirst = span(dates, 'ymd');
  if (yearLast > 360 && yearLast > 4 * yearFirst) return ['ymd'];
  // Six digits in a row start with the year as often as they end with it.
  const customary =
    dates.clues.language?.date_order === 'ymd' ||
    dates.clues.choices.encoding === 'shift_jis' ||
    all(dates).every(({ style }) => style === 'number');
  return customary && yearFirst <= yearLast + 31 ? orders : others;
}

function provenByDates(value: DateOrder, written: Dates['written']): Decision<DateOrder> {
  const example = [...written].find(([, date]) => date[value] && !date[rivalOf(value)])?.[0];
  const reason = example
    ? `${example} can be read in no other way`
    : 'any other order spreads them over years';
  return { value, basis: 'proof', reason: `Dates are ${ORDER_NAMES[value]}: ${reason}.` };
}

function declaredOrder({ table }: Clues): string | undefined {
  const format = /\b([dmy])\1+[-/.]([dm])\2+[-/.]([dy])\3/i.exec(table.headers.join(' '));
  return format?.slice(1).join('').toLowerCase();
}

function liesInPeriod(order: DateOrder, dates: Dates): boolean {
  const named = findDates(dates.clues.fileName).filter(({ style }) => style === 'fixed');
  const period = periodInTitles(dates.clues.titles) ?? (named.length === 2 ? named : []);
  const [from, to] = period.flatMap((date) => date[order] ?? []).sort();
  if (!from || !to) return false;
  const inYear = (day: string) =>
    day.startsWith(NO_YEAR) ? [from, to].map((end) => end.slice(0, 4) + day.slice(4)) : [day];
  return read(dates, order).every((day) =>
    inYear(day).some((dated) => daysBetween(dated, from) <= DAYS_TO_BOOK && daysBetween(to, dated) <= 3),
  );
}

function fitsTitleDates(order: DateOrder, dates: Dates): boolean {
  const { style } = all(dates)[0]!;
  return datesInTitles(dates.clues.titles).every((date) => date.style !== style || date[order] !== null);
}

function isBookedSoon(order: DateOrder, { series: [first = [], ...others] }: Dates): boolean {
  return others.every((other) =>
    first.slice(0, 200).every((date, index) => {
      const [from, to] = [date?.[order], other[index]?.[order]];
      return !from || !to || Math.abs(daysBetween(from, to)) <= 2 * DAYS_TO_BOOK;
    }),
  );
}

/** Any two dates are in order, so it takes three to count. Dates without a year may pass New Year once. */
function isSorted(order: DateOrder, { series }: Dates): boolean {
  return series.some((column) => {
    const days = column.flatMap((date) => date?.[order] ?? []);
    const steps = days
      .slice(1)
      .flatMap((day, index) => (day === days[index] ? [] : [daysBetween(days[index]!, day)]));
    const within = days[0]?.startsWith(NO_YEAR) ? steps.filter((step) => Math.abs(step) < 330) : steps;
    return within.length >= 2 && [0, within.length].includes(count(within, (step) => step > 0));
  });
}

/** What is known from elsewhere is doubted if it scatters over the year what the other order keeps in a month. */
function scatters(order: DateOrder, dates: Dates, fewest = 3): boolean {
  const rival = rivalOf(order);
  return read(dates, rival).length >= fewest && span(dates, rival) < 32 && span(dates, order) > 58;
}

/** Balances show that no row was left out, and many different texts that these are not monthly standing orders. */
function isEverydayAccount({ clues: { columns }, written }: Dates): boolean {
  const varied = withRole(columns, ...TEXT_ROLES).some((column) => varietyOf(column) > written.size / 2 + 1);
  return varied && written.size > 3 && withRole(columns, 'balance').length > 0;
}

function isCustomary(order: DateOrder, dates: Dates): boolean {
  const { language, currency, table, titles, choices } = dates.clues;
  if (scatters(order, dates)) return false;
  // Where the year usually leads, a date that ends with it has the day first.
  if (language?.date_order === 'ymd' && read(dates, 'ymd').length === 0) return order === 'dmy';
  if (language?.date_order) return language.date_order === order;
  // An American service may hold euros, so even two dates can cast doubt on the currency.
  if (currencyIs('day_first', currency)) return order === 'dmy' && !scatters(order, dates, 2);
  if (order === 'ymd' || dates.written.size < 2 || span(dates, order) > 31) return false;
  const words = [
    ...table.headers,
    ...[...titles, ...table.data.slice(0, 20)].flatMap((row) => row.cells),
  ].map(fold);
  const hints = (kind: 'day_first' | 'month_first') => words.some((text) => phrases(kind).findIn(text));
  const dayFirst = hints('day_first') || choices.delimiter === ';';
  const monthFirst = hints('month_first') || currency === 'USD';
  return dayFirst !== monthFirst && dayFirst === (order === 'dmy');
}
