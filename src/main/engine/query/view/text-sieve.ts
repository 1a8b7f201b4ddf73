import { quoteText } from '../../compile/quote.ts';

/*
 * Putting a text in lower case takes longer than reading it from its file. A sieve is a quick test of the text as it
 * is stored, which every wanted row passes and most others fail. It only ever speaks of ASCII characters.
 */

/** The rarest first. A commoner one would let too much through, and `k` is also the lower case of the kelvin sign. */
const RARE_LETTERS = Array.from('zqxjvwybfgp');

/** Digits and punctuation, with the spaces among them. */
const CASELESS = /[!-@[-`{-~][ -@[-`{-~]*/g;

const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

/** For the texts that contain `sought` in any case. */
export function containingSieve(value: string, sought: string): string {
  const has = (piece: string) => `contains(${value}, ${quoteText(piece)})`;
  const [caseless] = (sought.match(CASELESS) ?? []).toSorted((a, b) => b.length - a.length);
  if (caseless) return has(caseless);
  const letter = RARE_LETTERS.find((one) => sought.includes(one) || sought.includes(one.toUpperCase()));
  return letter ? `(${has(letter)} OR ${has(letter.toUpperCase())})` : 'true';
}

/** Of a sample of texts: the first and the last as they are stored, and one of them all in lower case. */
export interface Sampled {
  least: string;
  most: string;
  bound: string;
}

/** For the texts that sort no later than `bound`. It goes by the first character in which the sample's texts differ. */
export function sortingSieve(value: string, { least, most, bound }: Sampled, ascends: boolean): string {
  let at = 0;
  while (least[at] === most[at] && PRINTABLE.includes(least[at]!)) at++;
  const isLater = (one: string) => (ascends ? one > bound.charAt(at) : one < bound.charAt(at));
  const later = PRINTABLE.map((one) => Number(isLater(one.toLowerCase()))).join('');
  const edge = (index: number) => quoteText(least.slice(0, at) + String.fromCharCode(32 + index));
  const outside = Array.from(
    later.matchAll(/1+/g),
    ({ index, 0: run }) => `(${value} < ${edge(index)} OR ${value} >= ${edge(index + run.length)})`,
  );
  return outside.join(' AND ') || 'true';
}
