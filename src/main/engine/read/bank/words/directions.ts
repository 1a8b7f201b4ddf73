import { fold } from '../../text/fold.ts';
import { memoize } from '../../text/memoize.ts';
import { phrases } from './vocabulary.ts';

/** Money out is -1 and money in is 1. */
export type Direction = -1 | 1;

/** Letters for out and in. One letter can mean either, so a column is read by the first pair that covers it. */
const LETTER_PAIRS = ['dc', 'sh', 'dk', 'dh', '-+', 'ba', 'ca', 'tj', 'ui'];

/** B and A are out and in in Turkish, and in and out in Dutch. */
export function isDoubtfulPair(values: readonly string[]): boolean {
  return values.every((value) => /^[ab]$/i.test(value));
}

/** A flag for money that leaves one of the holder's currencies for another. */
export const isExchange = memoize((text) => phrases('exchange').has(fold(text)));

/** The direction that a word such as `Debit` or `Bij` stands for. */
const flagDirection = memoize((text): Direction | null => {
  const folded = fold(text);
  return phrases('flag_out').has(folded) || isExchange(text) ? -1 : phrases('flag_in').has(folded) ? 1 : null;
});

/** The direction that words such as `salary` or `purchase` suggest. The longer phrase wins. */
export const wordDirection = memoize((text): Direction | null => {
  const folded = fold(text);
  const [out, into] = [phrases('money_out').findIn(folded), phrases('money_in').findIn(folded)];
  if (out && into && !out.includes(into) && !into.includes(out))
    return /refund|reversal|return/.test(into) ? 1 : null;
  return out.length === into.length ? null : out.length > into.length ? -1 : 1;
});

/** What each value of a column means, if all of them are flags. */
export function readFlags(values: readonly string[]): Map<string, Direction> | undefined {
  const distinct = [...new Set(values)];
  if (distinct.length === 0 || distinct.length > 6) return undefined;
  const pair = LETTER_PAIRS.find((letters) =>
    distinct.every((value) => value.length === 1 && letters.includes(value.toLowerCase())),
  );
  const flags = new Map<string, Direction>();
  for (const value of distinct) {
    const direction = pair ? (pair[0] === value.toLowerCase() ? -1 : 1) : flagDirection(value);
    if (direction === null) return undefined;
    flags.set(value, direction);
  }
  return flags;
}

export const isPayment = (kind: string) => phrases('payment_kind').has(fold(kind));

/** What each value of a column of kinds, such as `Purchase` and `Refund`, means. Unknown kinds are left out. */
export function readKinds(values: readonly string[]): Map<string, Direction> {
  const distinct = [...new Set(values)];
  const folded = distinct.map(fold).join(' ');
  // A payment pays off a card, and leaves any other account.
  const card =
    phrases('purchase_kind').findIn(folded) &&
    !/\b(?:deposit|salary|withdrawal|income|transfer)\b/.test(folded);
  const kinds = new Map<string, Direction>();
  for (const value of distinct) {
    const payment = isPayment(value) ? (card ? 1 : -1) : null;
    const direction =
      flagDirection(value) ?? readFlags([value])?.get(value) ?? payment ?? wordDirection(value);
    if (direction) kinds.set(value, direction);
  }
  return kinds;
}
