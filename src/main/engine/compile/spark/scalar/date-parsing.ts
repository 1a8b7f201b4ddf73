import { refuse } from '../refusal.ts';
import { civilDate, DAY_MS, fractionToMicros, joinMicros, timeOfDay } from './calendar.ts';
import { parseDatePattern, type PatternPart } from './date-patterns.ts';
import { remembered } from './remembered.ts';
import { findZone, localToInstant } from './time-zones.ts';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const OFFSETS = [
  '\\d\\d(?:\\d\\d)?',
  '\\d{4}',
  '\\d\\d:\\d\\d',
  '\\d{4}(?:\\d\\d)?',
  '\\d\\d:\\d\\d(?::\\d\\d)?',
];
const ZONE_NAME = '[a-z][\\w/]*(?:[+-]\\d\\d:\\d\\d)?|[+-]\\d\\d:\\d\\d';
/** Abbreviations that Java reads as the region that uses them. */
const REGIONS: [RegExp, string][] = [
  [/^E[SD]T$/, 'America/New_York'],
  [/^C[SD]T$/, 'America/Chicago'],
  [/^M[SD]T$/, 'America/Denver'],
  [/^P[SD]T$/, 'America/Los_Angeles'],
  [/^CES?T$/, 'Europe/Paris'],
];

type Field = Extract<PatternPart, { letter: string }>;

function fieldSource({ letter, count }: Field): string {
  if ('EFQqGO'.includes(letter)) refuse(`"${letter}" can be used to format a date, but not to parse one.`);
  if ('ML'.includes(letter) && count > 2)
    return MONTHS.map((name) => (count === 3 ? name.slice(0, 3) : name)).join('|');
  if (letter === 'a') return 'am|pm';
  if (letter === 'S') return `\\d{1,${count}}`;
  if ('zV'.includes(letter)) return ZONE_NAME;
  if (letter === 'Z') return count === 5 ? `Z|[+-]${OFFSETS[4]}` : '[+-]\\d{4}';
  if ('Xx'.includes(letter)) return `${letter === 'X' ? 'Z|' : ''}[+-]${OFFSETS[count - 1]}`;
  if (count === 1) return '\\d{1,9}';
  return (letter === 'y' && count === 3) || (letter === 'D' && count === 2)
    ? `\\d{${count},${count + 1}}`
    : `\\d{${count}}`;
}

export function compileDateParser(pattern: string): { regex: RegExp; fields: Field[] } {
  const parts = parseDatePattern(pattern);
  // Java's year takes every digit that fields of a fixed width do not need.
  if (
    /yyyy(?:MM|dd|HH|mm|ss)*(?:S|([MdHms])(?<!\1\1)(?!\1))/.test(pattern) ||
    /(?<![a-zA-Z])[Md](?:MM|dd|[Md])?yyyy/.test(pattern.replaceAll(/(?<![a-zA-Z])(MM|dd)/g, 'xx'))
  ) {
    refuse(`Spark cannot parse with "${pattern}", since it cannot tell where its numbers end.`);
  }
  const sources = parts.map((part) => {
    if ('text' in part) return part.text.replaceAll(/[\\^$.*+?()[\]{}|]/g, '\\$&');
    return 'letter' in part ? `(${fieldSource(part)})` : part.optional === 'open' ? '(?:' : ')?';
  });
  return {
    regex: new RegExp(`^${sources.join('')}$`, 'i'),
    fields: parts.filter((part) => 'letter' in part),
  };
}

const parserOf = remembered(compileDateParser);

function fieldValue({ letter, count }: Field, written: string): number {
  if ('ML'.includes(letter) && count > 2)
    return MONTHS.findIndex((name) => name.startsWith(written.toLowerCase())) + 1;
  if (letter === 'a') return /^p/i.test(written) ? 12 : 0;
  if (letter === 'S') return fractionToMicros(written);
  return Number(written) + (letter === 'y' && count === 2 ? 2000 : 0);
}

function dateOf({ y = 1970, M, L, d, D }: Record<string, number>): number | undefined {
  if (D === undefined) return civilDate(y, M ?? L ?? 1, d ?? 1);
  const date = new Date(civilDate(y, 1, 1)! + (D - 1) * DAY_MS);
  const agrees =
    date.getUTCFullYear() === y &&
    (d ?? date.getUTCDate()) === date.getUTCDate() &&
    (M ?? date.getUTCMonth() + 1) === date.getUTCMonth() + 1;
  return agrees ? date.getTime() : undefined;
}

function hourOf({ H, k, h, K, a }: Record<string, number>): number {
  if (h === 0 || h! > 12 || K! > 11 || k === 0 || k! > 24) return NaN;
  const hour = H ?? (k === undefined ? ((h ?? K ?? 0) % 12) + (a ?? 0) : k % 24);
  return a === undefined || hour >= 12 === a > 0 ? hour : NaN;
}

export function parseTimestamp(text: string, pattern: string): string | undefined {
  const parser = parserOf(pattern);
  const match = parser?.regex.exec(text);
  if (!parser || !match) return undefined;
  const values: Record<string, number> = {};
  let zoneName = 'Z';
  for (const [index, field] of parser.fields.entries()) {
    const written = match[index + 1];
    if (written === undefined) continue;
    if ('zVXxZ'.includes(field.letter))
      zoneName = REGIONS.find(([names]) => names.test(written))?.[1] ?? written.replace(/^z$/, 'Z');
    else if ((values[field.letter] ??= fieldValue(field, written)) !== fieldValue(field, written))
      return undefined;
  }
  const [date, time, zone] = [
    dateOf(values),
    timeOfDay(hourOf(values), values.m ?? 0, values.s ?? 0),
    findZone(zoneName),
  ];
  if (date === undefined || time === undefined || !zone) return undefined;
  return joinMicros(localToInstant(date + time, zone), values.S ?? 0);
}
