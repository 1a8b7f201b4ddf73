import type { DateOrder } from '../../../../../shared/bank-reading.ts';
import { BUDDHIST_YEARS, daysBetween, findDates, NO_YEAR, scanDate } from '../../text/dates.ts';
import type { Clues } from '../table/clues.ts';
import { cellAt } from '../table/grid.ts';
import { datesInTitles } from '../table/titles.ts';
import { best, count, sole, trend } from '../tally.ts';

/** A purchase may be dated this many days outside the period of its statement. */
const SLACK_DAYS = 20;
const LONGEST_YEARS = 15;
const AROUND_MONTH = /^(\d\d)(\W\p{L}{3,}\W)(\d\d)\b/u;
const [FIRST_YEAR, LAST_YEAR] = ['1980', '2055'];

/** Reads a cell as an ISO date. A date with no year, in a file that shows none either, keeps `NO_YEAR`. */
export function dateReader(clues: Clues, column: number, order: DateOrder): (cell: string) => string | null {
  let addYear: ((day: string) => string) | undefined;
  const isTurned = namesYearFirst(clues.columns[column - 1]?.values ?? []);
  return (cell) => {
    const date = scanDate(isTurned ? cell.replace(AROUND_MONTH, '$3$2$1') : cell)?.[order] ?? null;
    if (date === null || (date > FIRST_YEAR && date < LAST_YEAR)) return date;
    if (!date.startsWith(NO_YEAR)) return inOtherCalendar(date, cell, clues);
    addYear ??= yearGiver(clues, column, order);
    return addYear(date);
  };
}

/** In `25-May-30` the year leads if, read the usual way, the rows would lie years apart and all on one day of the month. */
function namesYearFirst(cells: string[]): boolean {
  const parts = cells.map((cell) => AROUND_MONTH.exec(cell)).filter((match) => match !== null);
  const spread = (at: number) => {
    const numbers = parts.map((match) => Number(match[at]));
    return Math.max(...numbers) - Math.min(...numbers);
  };
  // A payment of each year or month leaves none out.
  const years = new Set(parts.map((match) => match[3])).size;
  return parts.length > 1 && spread(1) <= 1 && spread(3) > Math.min(years + 1, LONGEST_YEARS);
}

/** No export is of 2068 or 1970. In Thailand those are the years 2568 and 2570, cut to two digits. */
function inOtherCalendar(date: string, cell: string, { language, currency }: Clues): string | null {
  const isThai = language?.name === 'Thai' || currency === 'THB';
  if (!isThai || cell.includes(date.slice(0, 4))) return null;
  return `${2500 + Number(date.slice(2, 4)) - BUDDHIST_YEARS}${date.slice(4)}`;
}

function yearGiver(clues: Clues, column: number, order: DateOrder): (day: string) => string {
  const days = clues.table.data.flatMap((row) => scanDate(cellAt(row, column))?.[order] ?? []);
  const anchors = anchorDates(clues, order);
  const [first, last] = [anchors[0], anchors.at(-1)];
  if (first && last) {
    const ending = (day: string) =>
      inYearWhere(day, last, (dated) => daysBetween(last, dated) <= SLACK_DAYS, [1, 0, -1]);
    const starting = (day: string) =>
      inYearWhere(day, first, (dated) => daysBetween(dated, first) <= SLACK_DAYS, [-1, 0, 1]);
    const distance = (day: string) => Math.max(0, daysBetween(day, first), daysBetween(last, day));
    const fitting = [ending, starting].filter((give) => runsOneWay(days.map(give)));
    const closest = best(fitting, (give) => -days.reduce((sum, day) => sum + distance(give(day)), 0));
    return closest && daysBetween(first, last) <= 366 ? closest : (day) => day;
  }
  const titles = clues.titles.flatMap((row) => row.cells).join(' ');
  const year = soleYear(titles) ?? soleYear(clues.fileName);
  return (day) => (year && runsOneWay(days) ? year + day.slice(4) : day);
}

/** The full dates of the table's other columns, else of the title rows, else of the file's name. */
function anchorDates({ titles, columns, fileName }: Clues, order: DateOrder): string[] {
  const inColumns = columns.flatMap(({ shape, values }) =>
    shape === 'date' ? values.flatMap((value) => scanDate(value) ?? []) : [],
  );
  const sources = [
    inColumns,
    datesInTitles(titles),
    findDates(fileName).filter(({ style }) => style === 'fixed'),
  ];
  const dates = sources.map((source) =>
    source.flatMap((date) => date[order] ?? []).filter((day) => !day.startsWith(NO_YEAR)),
  );
  return dates.find((found) => found.length > 0)?.sort() ?? [];
}

function inYearWhere(
  day: string,
  anchor: string,
  fits: (dated: string) => boolean,
  offsets: number[],
): string {
  return offsets.map((offset) => `${Number(anchor.slice(0, 4)) + offset}${day.slice(4)}`).find(fits) ?? day;
}

/** No step leaps months against the direction of the rest, as one would with a wrong year. */
function runsOneWay(dates: string[]): boolean {
  const days = dates.filter((day, index) => day !== dates[index - 1]);
  const direction = Math.sign(trend(days));
  const steps = days.slice(1).map((day, index) => daysBetween(days[index]!, day));
  return count(steps, (step) => Math.abs(step) > 300 || step * direction < -100) === 0;
}

function soleYear(text: string): string | undefined {
  return sole(text.match(/(?<![\d*])20[0-4]\d(?![\d,.]\d)(?!\d)/g) ?? []);
}
