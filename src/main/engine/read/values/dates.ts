import months from '../../../../../resources/banks/months.json' with { type: 'json' };
import { BOOL, DATE, STRING, TIMESTAMP } from '../../compile/data-type.ts';
import { call, coalesce, type Expr, literal, text, when, tryCast } from '../../compile/expr.ts';
import { quoteList } from '../../compile/quote.ts';
import { inUtc, matches, readText, replaced } from '../../compile/read-text.ts';
import { parseTime } from '../../compile/strftime.ts';
import { shown } from '../hold.ts';
import { fold } from '../text/fold.ts';
import type { Spellings } from './speller.ts';

const ZONE = '(?:Z|(?:UTC|GMT)?(?:[+-]\\d\\d(?::?\\d\\d)?)?)';
const TIME = `(?i)(?:,?\\s+|T)(\\d{1,2}:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?\\s*(?:[AP]M)?)\\s*${ZONE}$`;
const TIME_FORMATS = ['%H:%M', '%H:%M:%S', '%H:%M:%S.%f', '%I:%M%p', '%I:%M:%S%p'];

/** A two-digit year after a hyphen might as well be the day of a date that starts with its year. */
const DAY_AND_MONTH = '\\d\\d?[-/.] ?\\d\\d?([-/.] ?\\d{4}|[/.]\\d\\d)\\.?';
const WAYS: Record<string, string[]> = { day: ['%d %m %y', '%d %m %Y'], month: ['%m %d %y', '%m %d %Y'] };
const COMMONEST: Record<string, string[]> = {
  day: ['%d/%m/%Y', '%d.%m.%Y'],
  month: ['%m/%d/%Y', '%m.%d.%Y'],
};
/** Formats that leave no doubt about the order, with a space for any separator. */
const CERTAIN = [
  '%Y %m %d',
  '%Y%m%d',
  '%d %b %y',
  '%d %b %Y',
  '%d %B %Y',
  '%b %d %Y',
  '%B %d %Y',
  '%Y %b %d',
];

const dayOf = (value: Expr) => when(call(BOOL, "contains(#0, ':')", value), replaced(value, TIME, ''), value);

function byFormats(value: Expr, formats: string[]): Expr {
  const spaced = call(STRING, 'trim(#0)', replaced(value, '[-/.,\\s年月日]+', ' ', 'g'));
  const parsed = call(TIMESTAMP, `try_strptime(#0, ${quoteList(formats)})`, spaced);
  // A year of two digits is taken only by the formats that ask for one.
  return call(
    TIMESTAMP,
    'CASE WHEN year(#0) >= 1000 AND #1 THEN #0 END',
    parsed,
    matches(spaced, '\\d{8}|\\w+ \\w+ \\d+'),
  );
}

const NAMED_DAY =
  '^(\\d\\d?)(?:st|nd|rd|th|er)?[-/. ]*(?:de )?([\\p{L}\\p{M}]+)[-/., ]*(?:de )?(\\d{4})\\.?$';
const MONTH_NAMES = months.flatMap((names, index) =>
  [...new Set(names.flatMap((name) => [name, fold(name)]))].map((name) => ({ name, month: index + 1 })),
);

/** `3. März 2026`, `3 de marzo de 2026`: a day before its month's name, in the languages that bank files are read in. */
function byMonthName(value: Expr): Expr {
  const part = (group: number) => `regexp_extract(lower(#0), #1, ${group})`;
  const month = `(#3::INTEGER[])[list_position(from_json(#2, '["VARCHAR"]'), ${part(2)})]`;
  return call(
    TIMESTAMP,
    `CASE WHEN regexp_matches(lower(#0), #1) THEN try_strptime(${part(3)} || ' ' || ${month} || ' ' || ${part(1)}, '%Y %m %d') END`,
    value,
    text(NAMED_DAY),
    text(JSON.stringify(MONTH_NAMES.map(({ name }) => name))),
    text(JSON.stringify(MONTH_NAMES.map(({ month }) => month))),
  );
}

function withTime(day: Expr, value: Expr): Expr {
  const time = call(STRING, "replace(regexp_extract(#0, #1, 1), ' ', '')", value, text(TIME));
  const clock = call(TIMESTAMP, `try_strptime(#0, ${quoteList(TIME_FORMATS)})`, time);
  return when(
    call(BOOL, "contains(#0, ':')", value),
    call(TIMESTAMP, '#0::DATE + #1::TIME', day, clock),
    day,
  );
}

export const DATES: Spellings = {
  ways: ['day', 'month'],
  fixed: ({ date_format }) => date_format,
  telling: (value) => dayOf(when(call(BOOL, "#0 NOT LIKE '____-__-__%'", value), value)),
  tests(day) {
    const [dayFirst, monthFirst] = [byFormats(day, WAYS.day!), byFormats(day, WAYS.month!)];
    const silent = call(BOOL, 'NOT #0 OR #1 = #2', matches(day, DAY_AND_MONTH), dayFirst, monthFirst);
    const valid = (date: Expr) => call(BOOL, '#0 IS NOT NULL', date);
    return [silent, call(BOOL, '#0 <> #1', dayFirst, monthFirst), valid(dayFirst), valid(monthFirst)];
  },
  // No country writes the month first with points.
  customary: (_file, _column, value) => (/^\d+\./.test(value) ? 'day' : undefined),
  ambiguity: (value) => ({
    code: 'date-format',
    message: `The date ${shown(value)} is ambiguous: the day or the month may come first, and no other date shows which.`,
    hint: 'Set `date_format`, such as "%d/%m/%Y" or "%m/%d/%Y", under `csv` or `files` on the source.',
  }),
  readQuickly(value, way, { type }) {
    const iso = way.startsWith('%Y-%d') ? literal(type, null) : readText(value, type);
    const formats = COMMONEST[way];
    if (!formats) return iso;
    const parsed = call(
      TIMESTAMP,
      `CASE WHEN #0 LIKE '__/__/____' THEN try_strptime(#0, '${formats[0]}') WHEN #0 LIKE '__.__.____' THEN try_strptime(#0, '${formats[1]}') END`,
      value,
    );
    return coalesce(iso, tryCast(call(TIMESTAMP, 'CASE WHEN year(#0) >= 1000 THEN #0 END', parsed), type));
  },
  read(value, way, { type }) {
    const day = dayOf(value);
    const found =
      WAYS[way] &&
      when(
        matches(day, DAY_AND_MONTH),
        byFormats(day, WAYS[way]),
        coalesce(byFormats(day, CERTAIN), byMonthName(day)),
      );
    const spelled = found
      ? withTime(found, value)
      : coalesce(parseTime(value, way), withTime(parseTime(day, way), value));
    return type.kind === 'date' ? tryCast(spelled, DATE) : inUtc(spelled, value);
  },
};
