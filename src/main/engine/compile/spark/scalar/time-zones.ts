import { DAY_MS, joinMicros, splitMicros, timeOfDay } from './calendar.ts';

/** How far ahead of UTC a zone is at an instant, both in milliseconds. */
type Zone = (instant: number) => number;

/** Java's three-letter names, where they are not the names of regions too. */
const SHORT_NAMES = new Map([
  ['EST', '-05:00'],
  ['MST', '-07:00'],
  ['HST', '-10:00'],
]);
const LARGEST_OFFSET = 18 * 3_600_000;
const regions = new Map<string, Zone>();

function fixedOffset(name: string): number | undefined {
  if (/^(Z|UTC?|GMT)$/.test(name)) return 0;
  const match = /^(?:UTC?|GMT)?([+-])(\d\d?)(?::(\d\d?)(?::(\d\d))?|(?<=\d\d)(\d\d)(\d\d)?)?$/.exec(name);
  if (!match) return undefined;
  const size = timeOfDay(
    Number(match[2]),
    Number(match[3] ?? match[5] ?? 0),
    Number(match[4] ?? match[6] ?? 0),
  );
  if (size === undefined || size > LARGEST_OFFSET) return undefined;
  return match[1] === '-' ? -size : size;
}

function region(timeZone: string): Zone | undefined {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  // Java minds the case of a zone's name.
  const known = format.resolvedOptions().timeZone;
  if (!/^[A-Z]/.test(timeZone) || (known !== timeZone && known.toLowerCase() === timeZone.toLowerCase()))
    return undefined;
  const exact = (instant: number) => fixedOffset(format.format(instant).split(' ').at(-1)!)!;
  // Asking is slow, and the offset changes on few days.
  const atMidnight = new Map<number, number>();
  const onDay = (day: number) => atMidnight.get(day) ?? atMidnight.set(day, exact(day * DAY_MS)).get(day)!;
  const zone: Zone = (instant) => {
    const day = Math.floor(instant / DAY_MS);
    return onDay(day) === onDay(day + 1) ? onDay(day) : exact(instant);
  };
  regions.set(timeZone, zone);
  return zone;
}

export function findZone(name: string): Zone | undefined {
  const offset = fixedOffset(SHORT_NAMES.get(name) ?? name);
  return offset === undefined ? (regions.get(name) ?? region(name)) : () => offset;
}

/** A time that the clocks pass twice is the earlier one; one that they skip moves on by the gap. */
export function localToInstant(local: number, zone: Zone): number {
  const [before, after] = [zone(local - DAY_MS), zone(local + DAY_MS)];
  return local - (zone(local - before) !== before && zone(local - after) === after ? after : before);
}

export function shiftZone(timestamp: string, name: string, direction: string): string | undefined {
  const zone = findZone(name);
  const [ms, micros] = splitMicros(timestamp);
  return zone && joinMicros(direction === 'to' ? localToInstant(ms, zone) : ms + zone(ms), micros);
}
