import { DATE, INT64, isNumeric, isTemporal, STRING, TIMESTAMP, TIMESTAMP_NTZ } from '../../data-type.ts';
import { call, coalesce, type Expr, holes, text, when } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { holds, type Mode, orFail, strict } from '../guards.ts';
import { scalarCall } from '../scalar-call.ts';
import { compileDateParser } from '../scalar/date-parsing.ts';
import { parseDatePattern } from '../scalar/date-patterns.ts';
import { castArgument, constant, fn, type FunctionTable, literalValue, withTry } from '../signature.ts';
import { sharing } from '../binding.ts';
import { clock } from './volatile.ts';

const DEFAULT_PATTERN = text('yyyy-MM-dd HH:mm:ss');
const STRFTIME: Record<string, string> = {
  yyyy: '%Y',
  yy: '%y',
  MM: '%m',
  M: '%-m',
  MMM: '%b',
  MMMM: '%B',
  dd: '%d',
  d: '%-d',
  D: '%-j',
  DDD: '%j',
  E: '%a',
  EE: '%a',
  EEE: '%a',
  EEEE: '%A',
  a: '%p',
  HH: '%H',
  H: '%-H',
  hh: '%I',
  h: '%-I',
  mm: '%M',
  m: '%-M',
  ss: '%S',
  s: '%-S',
  SSS: '%g',
  SSSSSS: '%f',
};
const NUMBERS: Record<string, string> = {
  y: 'year(#0)',
  D: 'dayofyear(#0)',
  Q: 'quarter(#0)',
  F: '(day(#0) - 1) % 7 + 1',
  k: '(hour(#0) + 23) % 24 + 1',
  K: 'hour(#0) % 12',
};
/** What each letter gives in UTC, by its count. */
const CONSTANTS: Record<string, string[]> = {
  G: ['AD', 'AD', 'AD', 'Anno Domini'],
  V: ['', 'UTC'],
  z: ['UTC', 'UTC', 'UTC', 'Coordinated Universal Time'],
  O: ['GMT', '', '', 'GMT'],
  X: ['Z', 'Z', 'Z', 'Z', 'Z'],
  x: ['+00', '+0000', '+00:00', '+0000', '+00:00'],
  Z: ['+0000', '+0000', '+0000', 'GMT', 'Z'],
};

/** A piece of a strftime format, or else an expression. */
function formatField(value: Expr, written: string, count: number): string | Expr {
  const letter = written.replace('L', 'M').replace('q', 'Q');
  const piece = STRFTIME[letter.repeat(count)] ?? CONSTANTS[letter]?.[count - 1];
  if (piece) return piece;
  if (letter === 'S') return call(STRING, `rpad(strftime(#0, '%f'), ${count}, '0')`, value);
  if (letter === 'Q' && count > 2) {
    return call(
      STRING,
      count === 3 ? "'Q' || quarter(#0)" : "['1st', '2nd', '3rd', '4th'][quarter(#0)] || ' quarter'",
      value,
    );
  }
  return call(STRING, `printf('%0${count}d', ${NUMBERS[letter]})`, value);
}

export function formatTimestamp(value: Expr, pattern: Expr): Expr {
  const pieces: (string | Expr)[] = [];
  for (const part of parseDatePattern(constant(pattern, 'date pattern'))) {
    const piece =
      'letter' in part
        ? formatField(value, part.letter, part.count)
        : 'text' in part
          ? part.text.replaceAll('%', '%%')
          : '';
    const last = pieces.at(-1);
    if (typeof piece === 'string' && typeof last === 'string') pieces[pieces.length - 1] = last + piece;
    else if (piece) pieces.push(piece);
  }
  const parts = pieces.map((piece) =>
    typeof piece === 'string' ? call(STRING, 'strftime(#0, #1)', value, text(piece)) : piece,
  );
  return parts.length === 0 ? strict([value], text('')) : call(STRING, holes(parts, ' || '), ...parts);
}

/** DuckDB's parser is lenient, so its answer counts only if it prints back as the same text. */
function quickParse(value: Expr, pattern: string): Expr | undefined {
  const parts = parseDatePattern(pattern).map((part) => {
    if ('text' in part) return /^[-/.: T,]$/.test(part.text) ? part.text : undefined;
    const field = 'letter' in part ? part.letter.repeat(part.count) : '';
    return /^(yyyy|M{1,4}|dd?|HH?|mm|ss|SSS)$/.test(field) ? STRFTIME[field] : undefined;
  });
  const letters = pattern.match(/([a-z])\1*/gi)?.map((field) => field[0]) ?? [];
  if (
    parts.includes(undefined) ||
    !pattern.includes('yyyy') ||
    new Set(letters).size < letters.length ||
    /%-.%/.test(parts.join(''))
  )
    return undefined;
  const format = text(parts.join(''));
  const parsed = call(TIMESTAMP, 'try_strptime(#0, #1)', value, format);
  return when(holds('isfinite(#0) AND strftime(#0, #1) = #2', parsed, format, value), parsed);
}

function toTimestamp(mode: Mode, value: Expr, pattern?: Expr): Expr {
  if (!pattern || isTemporal(value.type))
    return sparkCast(
      isNumeric(value.type) || isTemporal(value.type) ? value : castArgument(value, 'string'),
      TIMESTAMP,
      mode,
    );
  const source = castArgument(value, 'string');
  const written = literalValue(pattern);
  const exact = scalarCall(TIMESTAMP, 'parseTimestamp', source, pattern);
  if (written === undefined) return orFail(exact, [source, pattern], 'are not a date and its pattern', mode);
  compileDateParser(written);
  const quick = quickParse(source, written);
  return orFail(
    quick ? coalesce(quick, exact) : exact,
    [source],
    `does not match the date pattern "${written}"`,
    mode,
  );
}

function toDate(value: Expr, pattern?: Expr): Expr {
  if (pattern) return sparkCast(toTimestamp('ansi', value, pattern), DATE);
  return sparkCast(isTemporal(value.type) ? value : castArgument(value, 'string'), DATE);
}

function unixTimestamp(value: Expr, pattern = DEFAULT_PATTERN): Expr {
  return call(INT64, 'epoch_us(#0) // 1000000', toTimestamp('ansi', value, pattern));
}

export const DATE_FORMATS: FunctionTable = {
  date_format: fn('timestamp string', formatTimestamp),
  from_unixtime: fn('bigint string?', (seconds, pattern = DEFAULT_PATTERN) =>
    sharing([sparkCast(seconds, TIMESTAMP)], (value) => formatTimestamp(value, pattern)),
  ),
  to_date: fn('any string?', toDate),
  ...withTry('to_timestamp', 'any string?', toTimestamp),
  to_timestamp_ltz: fn('any string?', (...[value, pattern]) => toTimestamp('ansi', value!, pattern)),
  to_timestamp_ntz: fn('any', (value) =>
    sparkCast(isTemporal(value.type) ? value : castArgument(value, 'string'), TIMESTAMP_NTZ),
  ),
  to_unix_timestamp: fn('any string?', unixTimestamp),
  unix_timestamp: {
    signature: 'any? string?',
    build: (args, { now }) =>
      sharing(args, (value = clock(TIMESTAMP, now), pattern?: Expr) => unixTimestamp(value, pattern)),
  },
};
