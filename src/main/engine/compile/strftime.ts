import { ProblemError } from '../../../shared/problem.ts';
import { BOOL, TIMESTAMP } from './data-type.ts';
import { call, type Expr, text } from './expr.ts';
import { replaced } from './read-text.ts';

const SHORTHANDS: Record<string, string> = {
  F: '%Y-%m-%d',
  D: '%m/%d/%y',
  T: '%H:%M:%S',
  R: '%H:%M',
  e: '%d',
  k: '%H',
  l: '%I',
  h: '%b',
  P: '%p',
  '.f': '.%f',
  '.3f': '.%f',
  '.6f': '.%f',
};

/** The digits that a field has at the least and at the most. */
const DIGITS: Record<string, [number, number]> = {
  Y: [4, 4],
  y: [2, 2],
  m: [1, 2],
  d: [1, 2],
  j: [1, 3],
  H: [1, 2],
  I: [1, 2],
  M: [1, 2],
  S: [1, 2],
  f: [1, 6],
};
const WORDS = 'bBaAp';
const FIELD = /%-?([.:]?\d?[^\d]|$)/g;
/** A zone at the end is passed over: a date is the day as it is written, and `inUtc` moves a time. */
const ZONE = /\s*%:?[zZ]$/;

/** Reads text by a strftime format, giving null where it does not fit. */
export function parseTime(input: Expr, given: string): Expr {
  const format = given
    .replace(ZONE, '')
    .replaceAll(FIELD, (_, field: string) => SHORTHANDS[field] ?? `%${field}`);
  const packed = /%[YymdHMS]%[YymdHMS]/.test(format);
  const shape = text(`\\s*${shapeOf(format, packed)}\\s*`);
  if (!/%[Yy]/.test(format)) throw invalid(`The date format "${given}" has no year.`);

  const value = ZONE.test(given) ? replaced(input, '\\s*([A-Z]{1,5}|[+-]\\d\\d(:?\\d\\d)?)$', '') : input;
  // A cast reads the commonest format three times as fast.
  const quick =
    format === '%Y-%m-%d' ? "CASE WHEN #0 LIKE '____-__-__' THEN TRY_CAST(#0 AS DATE)::TIMESTAMP ELSE" : '';
  const parsed = call(TIMESTAMP, `${quick} try_strptime(#0, #1)${quick && ' END'}`, value, text(format));
  const fits = call(BOOL, 'regexp_full_match(#0, #1)', value, shape);
  // DuckDB reads "24" as the year 24 and "infinity" as 1900, so an early date is taken only if it has the shape.
  const likely = packed || format.includes('%y') ? '' : "WHEN #0 > TIMESTAMP '1901-01-01' THEN #0 ";
  return call(TIMESTAMP, `CASE ${likely}WHEN #1 THEN #0 END`, parsed, fits);
}

/** A regular expression for the format. Fields with nothing between them must have their full width. */
function shapeOf(format: string, packed: boolean): string {
  return format.replaceAll(/%(.?)|(\s+)|[^\w\u0080-\uffff]/g, (all, field?: string, space?: string) => {
    if (field === undefined) return space ? '\\s+' : `\\${all}`;
    if (field === '%') return '%';
    const digits = DIGITS[field];
    if (digits) return `\\d{${packed ? digits[1] : digits[0]},${digits[1]}}`;
    if (field && WORDS.includes(field)) return '[A-Za-z]+';
    throw invalid(`"${all}" is not a date field that Tarn reads.`);
  });
}

const invalid = (message: string) =>
  new ProblemError({
    code: 'config-date-format',
    message,
    hint: 'A format looks like %Y-%m-%d or %d %b %Y.',
  });
