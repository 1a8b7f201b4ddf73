export const DAY_MS = 86_400_000;

/** Milliseconds since 1970, if there is such a date. */
export function civilDate(year: number, month: number, day: number): number | undefined {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : undefined;
}

export function timeOfDay(hour: number, minute: number, second: number): number | undefined {
  return hour < 24 && minute < 60 && second < 60 ? ((hour * 60 + minute) * 60 + second) * 1000 : undefined;
}

export const joinMicros = (ms: number, micros: number) => String(BigInt(ms) * 1000n + BigInt(micros));

/** Whole seconds, as milliseconds, and the microseconds after them. */
export function splitMicros(text: string): [ms: number, micros: number] {
  const value = BigInt(text);
  const micros = ((value % 1_000_000n) + 1_000_000n) % 1_000_000n;
  return [Number((value - micros) / 1000n), Number(micros)];
}

export const fractionToMicros = (digits: string) => Number(digits.padEnd(6, '0').slice(0, 6));
