import { decodeBytes } from './bytes.ts';
import { parseTimestamp } from './date-parsing.ts';
import { textToDate, textToTimestamp, timestampToText } from './date-text.ts';
import { decimalArithmetic, roundDecimal } from './decimals.ts';
import { formatString } from './java-format.ts';
import { formatNumber, toNumber } from './number-formats.ts';
import { javaDouble, readDouble, textToDecimal, textToDouble } from './number-text.ts';
import * as regexes from './regexes.ts';
import * as strings from './strings.ts';
import { shiftZone } from './time-zones.ts';

export type Scalar = (...args: string[]) => string | undefined;

/** What SQL cannot do exactly as Spark does. Each gives undefined for null, or for input that it cannot take. */
export const SCALARS = {
  ...strings,
  decimalArithmetic,
  decodeBytes,
  doubleToText: (value) => javaDouble(readDouble(value)),
  formatNumber,
  formatString,
  lower: (text) => text.toLowerCase(),
  math: (name, ...values) => String(Math[name as 'hypot'](...values.map(readDouble))),
  parseTimestamp,
  regexExtractAll: regexes.regexExtractAll,
  regexFind: regexes.regexFind,
  regexReplace: regexes.regexReplace,
  regexSplit: regexes.regexSplit,
  roundDecimal,
  shiftZone,
  textToDate,
  textToDecimal,
  textToDouble,
  textToTimestamp,
  timestampToText,
  toNumber,
  upper: (text) => text.toUpperCase(),
} satisfies Record<string, Scalar>;

export type ScalarName = keyof typeof SCALARS;
