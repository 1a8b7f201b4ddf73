import type { Entry, Section } from './section.ts';

const SHORTEST_STEM = 3;

const formulas = new WeakMap<Section, Set<string>>();

const wordsIn = (text: string) => [...new Set(text.split(' '))];

/** The words that a bank puts on most rows, such as `card payment to`. */
function formulaOf(section: Section): Set<string> {
  if (!formulas.has(section)) {
    const texts = [...new Set(section.entries.map(({ text }) => text.replaceAll(/ ?\d+/g, '')))];
    const usual = [...Map.groupBy(texts.flatMap(wordsIn), (word) => word)].filter(
      ([, { length }]) => length > 2 && length * 2 > texts.length,
    );
    formulas.set(section, new Set(usual.map(([word]) => word)));
  }
  return formulas.get(section)!;
}

/** Those that name the other party, if any do. */
function tellingWords({ text, section }: Entry): string[] {
  const words = wordsIn(text);
  const telling = words.filter((word) => !/^\d/.test(word) && !formulaOf(section).has(word));
  return telling.length > 0 ? telling : words;
}

const begins = (word: string, start: string) =>
  word === start || (start.length >= SHORTEST_STEM && word.startsWith(start));

function isWithin(entry: Entry, { text }: Entry): boolean {
  const [words, others] = [tellingWords(entry), wordsIn(text)];
  const found = words.filter((word) => others.some((other) => begins(other, word)));
  return found.length * 2 > words.length || (found.length > 0 && text.includes(words.join(' ')));
}

/** Most words of one description are in the other, whole or cut short. */
export function sameWords(a: Entry, b: Entry): boolean {
  return isWithin(a, b) || isWithin(b, a);
}
