import {
  BINARY,
  BOOL,
  type DataType,
  DATE,
  decimal,
  NULL,
  TIMESTAMP,
  TIMESTAMP_NTZ,
} from '../../data-type.ts';
import { type Expr, literal, text } from '../../expr.ts';
import { fitsInteger, MAX_PRECISION } from '../number-types.ts';
import { atPosition, refuse } from '../refusal.ts';
import { temporalLiteral } from '../cast-from-text.ts';
import { formatDecimal, parseDecimal, rescale } from '../scalar/decimals.ts';
import { readInterval } from './intervals.ts';
import type { Tokens } from './tokens.ts';

const SUFFIX_KINDS = { y: 'int8', s: 'int16', l: 'int64', f: 'float32', d: 'float64' } as const;

const TYPED_STRINGS = new Map<string, (value: string) => Expr>([
  ['date', (value) => typedTemporal(DATE, value)],
  ['timestamp', (value) => typedTemporal(TIMESTAMP, value)],
  ['timestamp_ltz', (value) => typedTemporal(TIMESTAMP, value)],
  ['timestamp_ntz', (value) => typedTemporal(TIMESTAMP_NTZ, value)],
  ['x', binaryLiteral],
]);

function typedTemporal(type: DataType, value: string): Expr {
  return temporalLiteral(value, type) ?? refuse(`"${value}" is not a ${type.kind}.`);
}

function binaryLiteral(hex: string): Expr {
  if (!/^[\da-f]*$/i.test(hex)) refuse(`"${hex}" is not hexadecimal.`);
  return literal(BINARY, (hex.length % 2 ? `0${hex}` : hex).replaceAll(/../g, '\\x$&'));
}

function decimalLiteral(digits: string): Expr {
  const parsed = parseDecimal(digits);
  const scale = Math.max(0, parsed?.scale ?? 0);
  const unscaled = parsed && rescale(parsed, scale);
  const precision = Math.max(String(unscaled).replace('-', '').length, scale);
  if (unscaled === undefined || precision > MAX_PRECISION)
    refuse(`The number ${digits} has more than 38 digits.`);
  return literal(decimal(precision, scale), formatDecimal(unscaled, scale));
}

function numberLiteral(written: string): Expr {
  const digits = written.replace(/[a-z]+$/, '');
  const suffix = written.slice(digits.length);
  if (suffix === 'bd' || (!suffix && digits.includes('.') && !digits.includes('e')))
    return decimalLiteral(digits);
  if (!suffix && !digits.includes('e')) {
    const kind = (['int32', 'int64'] as const).find((one) => fitsInteger(BigInt(digits), { kind: one }));
    return kind ? literal({ kind }, BigInt(digits)) : decimalLiteral(digits);
  }
  const type = { kind: SUFFIX_KINDS[(suffix || 'd') as keyof typeof SUFFIX_KINDS] };
  const fits = type.kind.startsWith('int')
    ? /^-?\d+$/.test(digits) && fitsInteger(BigInt(digits), type)
    : Number.isFinite(suffix === 'f' ? Math.fround(Number(digits)) : Number(digits));
  return fits ? literal(type, digits) : refuse(`The number ${written} does not fit its type.`);
}

function readStrings(tokens: Tokens): string {
  let value = '';
  while (tokens.peek().kind === 'string') value += tokens.next().text;
  return value;
}

/** Reads a literal, if one stands here. */
export function readLiteral(tokens: Tokens): Expr | undefined {
  return atPosition(tokens.peek().at, () => {
    if (tokens.peek().kind === 'string') return text(readStrings(tokens));
    const sign = tokens.peek(1).kind === 'number' && tokens.take('-') ? '-' : '';
    if (tokens.peek().kind === 'number') return numberLiteral(sign + tokens.next().text.toLowerCase());
    const typed = tokens.peek(1).kind === 'string' && TYPED_STRINGS.get(tokens.keyword());
    if (typed) {
      tokens.next();
      return typed(readStrings(tokens));
    }
    const word = tokens.takeOneOf('null', 'true', 'false');
    if (word) return word === 'null' ? literal(NULL, null) : literal(BOOL, word);
    return readInterval(tokens);
  });
}
