import { refuse } from '../refusal.ts';

export type PatternPart =
  | { text: string }
  | { letter: string; count: number }
  | { optional: 'open' | 'close' };

/** The letters that are supported, and how many of each may stand together. */
const LONGEST: Record<string, number> = {
  G: 4,
  y: 6,
  M: 4,
  L: 4,
  d: 2,
  D: 3,
  Q: 4,
  q: 4,
  E: 4,
  F: 1,
  a: 1,
  h: 2,
  H: 2,
  k: 2,
  K: 2,
  m: 2,
  s: 2,
  S: 9,
  V: 2,
  z: 4,
  O: 4,
  X: 5,
  x: 5,
  Z: 5,
};

/** Splits a Java date pattern into its fields and the text between them. */
export function parseDatePattern(pattern: string): PatternPart[] {
  let open = 0;
  const parts = Array.from(
    pattern.matchAll(/([a-zA-Z])\1*|'((?:[^']|'')*)'|./gsu),
    ([all, letter, quoted]): PatternPart => {
      if (quoted !== undefined) return { text: quoted === '' ? "'" : quoted.replaceAll("''", "'") };
      open += Number(all === '[') - Number(all === ']');
      if (open < 0 || "'{}#".includes(all)) refuse(`The date pattern "${pattern}" has a stray ${all}.`);
      if (!letter) return '[]'.includes(all) ? { optional: all === '[' ? 'open' : 'close' } : { text: all };
      if (!(all.length <= LONGEST[letter]!) || ['V', 'OO', 'OOO'].includes(all)) {
        refuse(
          `Spark has no "${all}" in a date pattern.`,
          letter === 'Y' ? 'The year is "yyyy".' : undefined,
        );
      }
      return { letter, count: all.length };
    },
  );
  return [...parts, ...Array.from({ length: open }, () => ({ optional: 'close' as const }))];
}
