import { type DataType, STRING } from '../../compile/data-type.ts';
import { call, coalesce, type Expr, tryCast, when } from '../../compile/expr.ts';
import { matches, readText, replaced } from '../../compile/read-text.ts';
import { shown } from '../hold.ts';
import type { Spellings } from './speller.ts';

/** `1.234` is a fraction with a decimal point, and a whole number with a decimal comma. */
export const THOUSAND_OR_FRACTION = '\\s*[+-]?[1-9]\\d{0,2}[.,]\\d{3}\\s*';

const SPACERS = "'’ \u00a0\u202f\u2009";
const groupMark = (mark: string) => (mark === '.' ? ',' : '.');

function shape(mark: string): string {
  const group = `[${groupMark(mark)}${SPACERS}]`;
  // In threes, or in the twos of lakhs and crores.
  const whole = `\\d+|[1-9]\\d{0,2}(${group}\\d{3})+|[1-9]\\d?(${group}\\d\\d)+${group}\\d{3}`;
  return `[+-]?((${whole})([${mark}]\\d*)?|[${mark}]\\d+)([eE][+-]?\\d+)?`;
}

/** Takes off a currency symbol, and writes any kind of minus as a leading hyphen. */
function undressed(value: Expr): Expr {
  const space = '[\\s\u00a0\u202f]*';
  const bare = replaced(
    replaced(value, '[−–]', '-'),
    `^([-+(]?)${space}\\p{Sc}${space}|${space}\\p{Sc}([)-]?)$`,
    '\\1\\2',
  );
  return when(matches(value, '-?[\\d.,]+'), value, replaced(bare, '^\\((.*)\\)$|^(.*)-$', '-\\1\\2'));
}

function plainly(value: Expr, mark: string): Expr {
  const digits = call(STRING, `replace(replace(#0, '${groupMark(mark)}', ''), ',', '.')`, value);
  return when(
    matches(value, shape(mark)),
    when(matches(digits, '[!-&(-~]*'), digits, replaced(digits, `[${SPACERS}]`, '', 'g')),
  );
}

/** `1e-7` or `1.5E7`, if no digit is lost. `1.23457E+15` is how a spreadsheet cuts a long number short. */
const withExponent = (value: Expr, type: DataType) =>
  call(
    type,
    'CASE WHEN #0 AND #1::VARCHAR::DOUBLE = TRY_CAST(#2 AS DOUBLE) THEN #1 END',
    matches(value, '[+-]?[\\d.]{1,18}(e[+-]?|E-?)\\d+'),
    tryCast(value, type),
    value,
  );

export const NUMBERS: Spellings = {
  ways: ['.', ','],
  fixed: ({ decimal_mark }) => decimal_mark,
  // Most amounts have one or two decimals, and all of those say the same.
  telling: (value) =>
    call(
      STRING,
      "CASE WHEN NOT #1 THEN #0 WHEN contains(#0, '.') THEN '0.0' WHEN contains(#0, ',') THEN '0,0' END",
      value,
      matches(value, '-?\\d+([.,]\\d\\d?)?'),
    ),
  tests(given) {
    const value = undressed(given);
    return [
      matches(value, '[^.,]*'),
      matches(value, THOUSAND_OR_FRACTION),
      matches(value, shape('.')),
      matches(value, shape(',')),
    ];
  },
  customary: ({ standard }, { type }, value) =>
    standard && (!value.includes(',') || type.kind === 'int64') ? '.' : undefined,
  ambiguity: (value) => ({
    code: 'number-format',
    message: `${shown(value)} is ambiguous: its mark may start the decimals or group thousands, and no other value shows which.`,
    hint: 'Set `decimal_mark` to "." or "," under `csv` or `files` on the source.',
  }),
  readQuickly: (value, mark, { type }) =>
    readText(
      mark === '.'
        ? value
        : call(STRING, "CASE WHEN NOT contains(#0, '.') THEN replace(#0, ',', '.') END", value),
      type,
    ),
  read(value, mark, { type }) {
    const plain = plainly(undressed(value), mark);
    const read = readText(plain, type);
    return type.kind === 'decimal' ? coalesce(read, withExponent(plain, type)) : read;
  },
};
