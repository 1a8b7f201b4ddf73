import type { IntervalUnit } from '../../data-type.ts';
import { type Expr, literal } from '../../expr.ts';
import { countsMonths, INTERVAL_UNITS, UNIT_SIZES, type TimeUnit } from '../interval-types.ts';
import { refuse } from '../refusal.ts';
import { parseDecimal, rescale } from '../scalar/decimals.ts';
import type { Tokens } from './tokens.ts';

type Part = [amount: string, unit: TimeUnit];

const FIELD_OF: Partial<Record<TimeUnit, IntervalUnit>> = {
  week: 'day',
  millisecond: 'second',
  microsecond: 'second',
};
/** How each unit is written after the one before it, in `'1 02:03:04' DAY TO SECOND`. */
const LATER_FIELDS: Partial<Record<IntervalUnit, string>> = {
  month: '-(0?\\d|1[01])',
  hour: ' ([01]?\\d|2[0-3])',
  minute: ':([0-5]?\\d)',
  second: ':([0-5]?\\d(?:\\.\\d{1,9})?)',
};

function unitNamed(word: string): TimeUnit | undefined {
  const unit = word.toLowerCase().replace(/s$/, '');
  return unit !== 'quarter' && Object.hasOwn(UNIT_SIZES, unit) ? (unit as TimeUnit) : undefined;
}

function intervalOf(parts: Part[]): Expr {
  const fields = parts.map(([, unit]) => FIELD_OF[unit] ?? unit);
  const units = INTERVAL_UNITS.filter((unit) => fields.includes(unit));
  const months = countsMonths(units[0]!);
  if (months !== countsMonths(units.at(-1)!)) {
    refuse(
      'An interval cannot mix years or months with smaller units.',
      'Add two intervals, one after the other.',
    );
  }
  let total = 0n;
  for (const [amount, unit] of parts) {
    const parsed = (unit === 'second' ? /^[+-]?[\d.]+$/ : /^[+-]?\d+$/).test(amount) && parseDecimal(amount);
    if (!parsed) refuse(`"${amount}" is not a number of ${unit}s.`);
    total += (rescale(parsed, 6, 'down') * UNIT_SIZES[unit]) / 1_000_000n;
  }
  if (BigInt.asIntN(months ? 32 : 64, total) !== total) refuse('The interval is too long.');
  return literal(
    { kind: 'interval', units: [units[0]!, units.at(-1)!] },
    `${total} ${months ? 'months' : 'microseconds'}`,
  );
}

function spanParts(value: string, from: TimeUnit, to: TimeUnit | undefined): Part[] {
  const all: readonly (TimeUnit | undefined)[] = INTERVAL_UNITS;
  const units = INTERVAL_UNITS.slice(all.indexOf(from), all.indexOf(to) + 1);
  const later = units.slice(1).map((unit) => LATER_FIELDS[unit] ?? '(?!)');
  const match = units.length > 1 && new RegExp(`^(-*)\\+?(\\d+)${later.join('')}$`).exec(value);
  if (!match) refuse(`"${value}" is not an interval of ${from} to ${to}.`);
  return units.map((unit, index) => [`${match[1]!.length % 2 ? '-' : ''}${match[index + 2]}`, unit]);
}

function textParts(value: string): Part[] {
  const words = value
    .trim()
    .replace(/^interval\s+/i, '')
    .split(/\s+/);
  const parts: Part[] = [];
  for (let index = 0; index < words.length; index += 2) {
    parts.push([
      words[index]!,
      unitNamed(words[index + 1] ?? '') ?? refuse(`"${value}" is not an interval.`),
    ]);
  }
  return parts;
}

function startsPart(tokens: Tokens, ahead: number): boolean {
  const amount = ahead + Number(['-', '+'].includes(tokens.keyword(ahead)));
  return ['number', 'string'].includes(tokens.peek(amount).kind) && !!unitNamed(tokens.keyword(amount + 1));
}

/** Reads an `INTERVAL` literal, if one stands here. */
export function readInterval(tokens: Tokens): Expr | undefined {
  if (!(startsPart(tokens, 1) || tokens.peek(1).kind === 'string') || !tokens.take('interval'))
    return undefined;
  if (!startsPart(tokens, 0)) return intervalOf(textParts(tokens.next().text));
  const parts: Part[] = [];
  while (startsPart(tokens, 0)) {
    const amount = (tokens.takeOneOf('-', '+') === '-' ? '-' : '') + tokens.next().text.trim();
    const unit = unitNamed(tokens.next().text)!;
    if (tokens.take('to'))
      return intervalOf([...parts, ...spanParts(amount, unit, unitNamed(tokens.next().text))]);
    parts.push([amount, unit]);
  }
  return intervalOf(parts);
}
