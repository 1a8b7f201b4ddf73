import { closest, distance } from 'fastest-levenshtein';

/** A hint naming the known word that `word` most likely is a slip for, or else the known words. */
export function suggest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lowered = known.map((candidate) => candidate.toLowerCase());
  const nearest = closest(word.toLowerCase(), lowered);
  if (distance(word.toLowerCase(), nearest) <= Math.max(2, word.length / 2)) {
    return `Did you mean "${known[lowered.indexOf(nearest)]}"?`;
  }
  return `Choose from: ${known.slice(0, 20).join(', ')}${known.length > 20 ? ', …' : '.'}`;
}
