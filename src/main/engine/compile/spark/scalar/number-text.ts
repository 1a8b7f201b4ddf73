import { roundDecimal } from './decimals.ts';

/** Java's `trim`: spaces and control characters. */
export function trimControls(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && text[start]! <= ' ') start++;
  while (end > start && text[end - 1]! <= ' ') end--;
  return text.slice(start, end);
}

/** Reads a double as DuckDB prints it. */
export const readDouble = (text: string) => Number(text.replace(/inf$/, 'Infinity'));

/** A double as Java prints it: `12.0`, `1.0E7`. */
export function javaDouble(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  const withPoint = (digits: string) => (digits.includes('.') ? digits : `${digits}.0`);
  if (Math.abs(value) >= 1e-3 && Math.abs(value) < 1e7) return withPoint(String(value));
  const [digits, exponent] = value.toExponential().split('e');
  return `${withPoint(digits!)}E${Number(exponent)}`;
}

export function textToDouble(text: string): string | undefined {
  const trimmed = trimControls(text);
  if (/^([+-]?inf(inity)?|nan)$/i.test(trimmed) || /^[+-]NaN$/.test(trimmed)) return trimmed;
  const hex = /^([+-]?)0x([\da-f]+)(?:\.([\da-f]*))?p([+-]?\d+)[df]?$/i.exec(trimmed);
  if (hex) {
    const [, sign, whole, fraction = '', power] = hex;
    return `${sign}${parseInt(whole + fraction, 16) * 2 ** (Number(power) - 4 * fraction.length)}`;
  }
  return /^([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?)[df]?$/i.exec(trimmed)?.[1];
}

export const textToDecimal = (text: string, scale: string) =>
  roundDecimal(trimControls(text), scale, 'half-up');
