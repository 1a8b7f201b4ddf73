import { civilDate, DAY_MS, fractionToMicros, joinMicros, splitMicros, timeOfDay } from './calendar.ts';
import { trimControls } from './number-text.ts';
import { findZone, localToInstant } from './time-zones.ts';

const DATE = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.*))?)?)?$/s;
const TIME = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?(\D.*)?)?)?$/;

function splitDate(text: string): [midnight: number | undefined, time: string | undefined] {
  const [, year, month = 1, day = 1, time] = DATE.exec(text) ?? [];
  return [civilDate(Number(year), Number(month), Number(day)), time];
}

export function textToDate(text: string): string | undefined {
  const [midnight] = splitDate(trimControls(text));
  return midnight === undefined ? undefined : joinMicros(midnight, 0);
}

/** Unless `zones` is "ignored", a zone in the text moves the time to UTC. */
export function textToTimestamp(text: string, zones = 'applied'): string | undefined {
  const trimmed = trimControls(text);
  const [midnight, time = '0'] = /^(T|\d\d?:)/.test(trimmed)
    ? [Date.now() - (Date.now() % DAY_MS), trimmed.replace(/^T/, '')]
    : splitDate(trimmed);
  const [, hour, minute = 0, second = 0, fraction = '', zoneName = 'Z'] = TIME.exec(time) ?? [];
  const sinceMidnight = timeOfDay(Number(hour), Number(minute), Number(second));
  const zone = findZone(zoneName.trim());
  if (midnight === undefined || sinceMidnight === undefined || !zone) return undefined;
  return joinMicros(
    localToInstant(midnight + sinceMidnight, zones === 'ignored' ? () => 0 : zone),
    fractionToMicros(fraction),
  );
}

/** As a cast prints it; years outside 0 to 9999 have a sign. */
export function timestampToText(timestamp: string): string {
  const [ms, micros] = splitMicros(timestamp);
  const seconds = new Date(ms)
    .toISOString()
    .slice(0, -5)
    .replace('T', ' ')
    .replace(/^([+-])0{1,2}/, '$1');
  return seconds + `.${String(micros).padStart(6, '0')}`.replace(/\.?0*$/, '');
}
