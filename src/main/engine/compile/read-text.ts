import { BOOL, DATE, type DataType, decimal, INT64, STRING, TIMESTAMP } from './data-type.ts';
import { call, coalesce, type Expr, text, when, tryCast } from './expr.ts';

/* Plain spellings only. DuckDB's own casts also take `1_000`, `0x1F`, `nan` and `epoch`, and round silently. */

const NUMBER = '[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?';
const ISO_TIME = '\\d{4}-\\d\\d-\\d\\d([T ]\\d\\d:\\d\\d(:\\d\\d(\\.\\d+)?)?)?';
const CLOCK_END = '(?i)(:\\d\\d|\\d{6}|T\\d{4})(\\.\\d+)?\\s*([AP]M)?\\s*';
const OFFSET = '([+-])(\\d\\d):?(\\d\\d)?$';
const TRUE_WORDS = "'true', 't', 'yes', 'y', '1'";
const FALSE_WORDS = "'false', 'f', 'no', 'n', '0'";

/** All of Unicode's white space, where DuckDB's `trim` strips only some. */
export const WHITE_SPACE =
  '\t\n\v\f\r \u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';

export const matches = (value: Expr, pattern: string) =>
  call(BOOL, 'regexp_full_match(#0, #1)', value, text(pattern));
export const replaced = (value: Expr, pattern: string, by: string, flags = '') =>
  call(STRING, `regexp_replace(#0, #1, #2, '${flags}')`, value, text(pattern), text(by));

/** Trimming a set of characters is slow, so ASCII text with no space or control at either end is left alone. */
export const trimmed = (value: Expr) =>
  call(
    STRING,
    `CASE WHEN #0 >= '!' AND strlen(#0) = length(#0) AND #0[-1] >= '!' THEN #0 ELSE trim(#0, #1) END`,
    value,
    text(WHITE_SPACE),
  );

/** SQL for the interval that a text ends with, such as `+05:30`. */
function offsetOf(sql: string): string {
  const part = (group: number) => `regexp_extract(${sql}, '${OFFSET}', ${group})`;
  return `to_minutes((${part(1)} || '1')::INTEGER * (${part(2)}::INTEGER * 60 + ('0' || ${part(3)})::INTEGER))`;
}

/** Moves a time to UTC by the zone that its text ends with. A name such as `CST` has several meanings, and gives null. */
export const inUtc = (asWritten: Expr, value: Expr) =>
  call(
    TIMESTAMP,
    `CASE WHEN regexp_matches(#1, #2) THEN #0 - ${offsetOf('#1')} WHEN regexp_matches(#1, #3) OR NOT regexp_matches(#1, #4) THEN #0 END`,
    asWritten,
    value,
    text(`${CLOCK_END}(UTC|GMT)?${OFFSET}`),
    text(`${CLOCK_END}(Z|UTC|GMT)?$`),
    text(`${CLOCK_END}(?-i:[A-Z]{2,5})$`),
  );

/** The value of a type that a text spells plainly and exactly, else null. */
export function readText(value: Expr, type: DataType): Expr {
  switch (type.kind) {
    case 'bool':
      return call(
        BOOL,
        `CASE WHEN lower(#0) IN (${TRUE_WORDS}) THEN true WHEN lower(#0) IN (${FALSE_WORDS}) THEN false END`,
        value,
      );
    case 'int64':
      return when(matches(value, '[+-]?\\d+(\\.0*)?'), tryCast(value, INT64));
    case 'float64':
      return call(
        type,
        "CASE WHEN isfinite(#0) AND NOT contains(#1, '_') AND NOT starts_with(#1, '+-') THEN #0 END",
        tryCast(value, type),
        value,
      );
    case 'decimal': {
      const fraction = `(\\.\\d{0,${type.scale}}0*)?`;
      // Reading into one machine word is several times faster.
      const word = decimal(18, type.scale);
      const cast = coalesce(tryCast(tryCast(value, word), type), tryCast(value, type));
      return when(matches(value, `[+-]?(\\d+${fraction}|\\.\\d{1,${Math.max(type.scale, 1)}}0*)`), cast);
    }
    case 'date':
      return call(
        DATE,
        'CASE WHEN #0 THEN #1 END',
        matches(value, `${ISO_TIME}(Z|[+-][\\d:]{2,5})?`),
        tryCast(value, DATE),
      );
    case 'timestamp':
      return call(
        TIMESTAMP,
        `CASE WHEN #0 THEN #2 WHEN #3 THEN #2 - ${offsetOf('#1')} END`,
        matches(value, `${ISO_TIME}Z?`),
        value,
        tryCast(value, TIMESTAMP),
        matches(value, `${ISO_TIME.slice(0, -1)}[+-]\\d\\d(:?\\d\\d)?`),
      );
    default:
      return value;
  }
}

export const spellsNumber = (value: Expr) => matches(value, NUMBER);
