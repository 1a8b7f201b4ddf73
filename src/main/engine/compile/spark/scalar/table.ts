import { decodeBytes } from './bytes.ts';
import { textToDate, textToTimestamp, timestampToText } from './date-text.ts';
import { decimalArithmetic, roundDecimal } from './decimals.ts';
import { javaDouble, readDouble, textToDecimal, textToDouble } from './number-text.ts';
import { shiftZone } from './time-zones.ts';

export type Scalar = (...args: string[]) => string | undefined;

/** What SQL cannot do exactly as Spark does. Each gives undefined for null, or for input that it cannot take. */
export const SCALARS = {
  decimalArithmetic,
  decodeBytes,
  doubleToText: (value) => javaDouble(readDouble(value)),
  roundDecimal,
  shiftZone,
  textToDate,
  textToDecimal,
  textToDouble,
  textToTimestamp,
  timestampToText,
} satisfies Record<string, Scalar>;

export type ScalarName = keyof typeof SCALARS;
