import type { Lookup } from '../../../shared/config/lookup.ts';

/** Patterns that match in one way, each with the number of its rule. The lowest number wins. */
export interface PatternSet extends Pick<Lookup, 'match' | 'case_insensitive'> {
  patterns: [pattern: string, rule: number][];
}

export const NO_RULE = 2 ** 31 - 1;

/** Gives the winning rule for the UTF-8 text between two offsets. */
export type Matcher = (bytes: Buffer, start: number, end: number) => number;

/** Through upper case, so that ß meets ss and the two forms of σ meet. */
const foldCase = (text: string) => text.toLowerCase().toUpperCase().normalize();

export function compileMatcher({ match, case_insensitive, patterns }: PatternSet): Matcher {
  const fold = case_insensitive ? foldCase : (text: string) => text;
  const folded = patterns.map(([pattern, rule]) => [fold(pattern), rule] as const);
  if (match === 'exact') {
    const rules = new Map(folded.toReversed());
    return (bytes, start, end) => rules.get(fold(bytes.toString('utf8', start, end))) ?? NO_RULE;
  }

  const automaton = buildAutomaton(folded, case_insensitive);
  const { classOf, next, best } = automaton;
  const wholeWords = match === 'keyword_word';
  /** ASCII is folded by the automaton's byte classes; other text is folded first and searched again. */
  const search = (bytes: Buffer, start: number, end: number, isFolded = !case_insensitive): number => {
    let winner = NO_RULE;
    let seen = 0;
    for (let at = start, state = 0; at < end; at++) {
      const byte = bytes[at]!;
      seen |= byte;
      state = next[state + classOf[byte]!]!;
      const rule = next[state + best]!;
      if (rule < winner) {
        winner = wholeWords ? Math.min(winner, bestWord(automaton, state, bytes, start, at + 1, end)) : rule;
      }
    }
    if (isFolded || seen < 0x80) return winner;
    const text = Buffer.from(fold(bytes.toString('utf8', start, end)));
    return search(text, 0, text.length, true);
  };
  return search;
}

/** A pattern that ends at a state, and the shorter ones that end there too. */
interface Ending {
  length: number;
  rule: number;
  shorter?: Ending;
}

/**
 * Aho-Corasick as one table, so that the time does not grow with the number of patterns. A state is the offset of
 * its row in `next`: a cell for each class of byte, then at `best` the lowest rule that ends there.
 */
function buildAutomaton(patterns: (readonly [string, number])[], foldAscii: boolean) {
  const encoded = patterns.map(([pattern, rule]) => ({ bytes: Buffer.from(pattern), rule }));
  const classOf = new Uint8Array(256);
  let classes = 1;
  for (const { bytes } of encoded) for (const byte of bytes) classOf[byte] ||= classes++;
  if (foldAscii) classOf.copyWithin(0x61, 0x41, 0x5b);

  const best = classes;
  const width = classes + 1;
  const next = new Int32Array(encoded.reduce((sum, { bytes }) => sum + bytes.length, 1) * width);
  const endings = new Map<number, Ending>();
  let used = width;
  for (const { bytes, rule } of encoded) {
    let state = 0;
    for (const byte of bytes) state = next[state + classOf[byte]!] ||= (used += width) - width;
    if (rule < (endings.get(state)?.rule ?? NO_RULE)) endings.set(state, { length: bytes.length, rule });
  }

  const queue = [{ state: 0, fallback: 0 }];
  for (const { state, fallback } of queue) {
    const own = endings.get(state);
    const shorter = endings.get(fallback);
    if (own) own.shorter = shorter;
    else if (shorter) endings.set(state, shorter);
    next[state + best] = state === 0 ? NO_RULE : Math.min(own?.rule ?? NO_RULE, next[fallback + best]!);
    for (let cell = 0; cell < classes; cell++) {
      const child = next[state + cell]!;
      const inherited = state === 0 ? 0 : next[fallback + cell]!;
      if (child === 0) next[state + cell] = inherited;
      else queue.push({ state: child, fallback: inherited });
    }
  }
  return { classOf, next, best, endings };
}

function bestWord(
  { endings }: ReturnType<typeof buildAutomaton>,
  state: number,
  bytes: Buffer,
  start: number,
  at: number,
  end: number,
): number {
  const splitsWord = (offset: number) =>
    offset > start && offset < end && inWord(bytes, offset - 1) && inWord(bytes, offset);
  let winner = NO_RULE;
  if (splitsWord(at)) return winner;
  for (let ending = endings.get(state); ending; ending = ending.shorter) {
    if (ending.rule < winner && !splitsWord(at - ending.length)) winner = ending.rule;
  }
  return winner;
}

/** Chinese and Japanese put no spaces between words, so there any character may start one. */
const WORD_CHARACTER = /^(?![\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}])[\p{L}\p{N}\p{M}]/u;
const IN_ASCII_WORD = Array.from({ length: 0x80 }, (_, code) =>
  WORD_CHARACTER.test(String.fromCharCode(code)),
);

/** Whether the character that has a byte at this offset is a letter or a digit. */
function inWord(bytes: Buffer, offset: number): boolean {
  while ((bytes[offset]! & 0xc0) === 0x80) offset--;
  return IN_ASCII_WORD[bytes[offset]!] ?? WORD_CHARACTER.test(bytes.toString('utf8', offset, offset + 4));
}
