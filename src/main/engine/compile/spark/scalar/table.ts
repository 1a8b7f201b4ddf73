import { crc32, decodeBytes, encodeText, fromBase64, sha2 } from './bytes.ts';
import { parseTimestamp } from './date-parsing.ts';
import { textToDate, textToTimestamp, timestampToText } from './date-text.ts';
import { decimalArithmetic, roundDecimal } from './decimals.ts';
import { sparkHash } from './hashes.ts';
import { formatString } from './java-format.ts';
import * as jsonPaths from './json-paths.ts';
import { jsonToSchema } from './json-schemas.ts';
import { formatNumber, numberToText, toNumber } from './number-formats.ts';
import { javaDouble, readDouble, textToDecimal, textToDouble } from './number-text.ts';
import * as regexes from './regexes.ts';
import * as strings from './strings.ts';
import { shiftZone } from './time-zones.ts';
import * as urls from './urls.ts';
import { atan2, hypot, math } from './maths.ts';

export type Scalar = (...args: string[]) => string | undefined;

/** What SQL cannot do exactly as Spark does. Each gives undefined for null, or for input that it cannot take. */
export const SCALARS = {
  ...jsonPaths,
  ...strings,
  ...urls,
  atan2,
  crc32,
  decimalArithmetic,
  decodeBytes,
  doubleToText: (value) => javaDouble(readDouble(value)),
  encodeText,
  formatNumber,
  formatString,
  fromBase64,
  hypot,
  jsonToSchema,
  lower: (text) => text.toLowerCase(),
  math,
  numberToText,
  parseTimestamp,
  regexExtractAll: regexes.regexExtractAll,
  regexFind: regexes.regexFind,
  regexReplace: regexes.regexReplace,
  regexSplit: regexes.regexSplit,
  roundDecimal,
  sha2,
  shiftZone,
  sparkHash,
  textToDate,
  textToDecimal,
  textToDouble,
  textToTimestamp,
  timestampToText,
  toNumber,
  upper: (text) => text.toUpperCase(),
} satisfies Record<string, Scalar>;

export type ScalarName = keyof typeof SCALARS;
