import { currencyOf } from '../../text/currencies.ts';
import { isMonthName } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { memoize } from '../../text/memoize.ts';
import { phrases } from './vocabulary.ts';

const LABELS = ['opening', 'closing', 'balance_row', 'maybe_balance', 'turnover', 'total'] as const;

/** `total` and `maybe_balance` are also the names of shops, so they need arithmetic to back them. */
export type Label = (typeof LABELS)[number];
export type Status = 'pending' | 'reverted' | 'booked';

/** The words that carry a label's meaning: no numbers, months, currencies or prepositions. */
function essence(folded: string): string[] {
  const words = folded.split(' ');
  if (words.every((word) => word.length === 1)) return [words.join('')];
  return words.filter(
    (word) =>
      !/^\d/.test(word) &&
      !phrases('filler').has(word) &&
      !isMonthName(word) &&
      !(word.length === 3 && currencyOf(word.toUpperCase())),
  );
}

const LABEL_BY_ESSENCE = new Map(
  LABELS.flatMap((label) =>
    [...phrases(label).terms].map((term) => [essence(term).join(''), label] as const),
  ),
);

/** What a cell is the label of, if it is a label and nothing else: `Total Balance Yoga` is none. */
export const labelOf = memoize((text): Label | null => {
  if (text.length > 80) return null;
  const words = essence(fold(text));
  const label = LABEL_BY_ESSENCE.get(words.join(''));
  if (label) return label;
  const undated = LABEL_BY_ESSENCE.get(words.filter((word) => !phrases('earlier').has(word)).join(''));
  if (undated === 'opening' || undated === 'maybe_balance' || undated === 'balance_row') return 'opening';
  const rest = words.filter((word) => !phrases('total_of').has(word));
  return LABEL_BY_ESSENCE.get(rest.join('')) === 'total' ? 'turnover' : null;
});

/** Whether a text is the name of a balance, and could be no shop's. */
export function statesBalance(text: string): boolean {
  return /\p{L}/u.test(text) && ['opening', 'closing', 'balance_row'].includes(labelOf(text) ?? '');
}

/** A label among other words. This is enough only for a row that has no date or no amount. */
export function labelIn(text: string): Label | null {
  const folded = fold(text);
  return labelOf(text) ?? LABELS.find((label) => phrases(label).findIn(folded)) ?? null;
}

export const statusOf = memoize((text): Status | null => {
  if (text.length > 40) return null;
  const folded = fold(text);
  return (['pending', 'reverted', 'booked'] as const).find((status) => phrases(status).has(folded)) ?? null;
});

/** A status among other words, as in `Payment failed`.  */
export const statusIn = memoize((text): Status | null => {
  const folded = fold(text);
  const found = (status: Status) => phrases(status).findIn(folded);
  return statusOf(text) ?? (['reverted', 'booked', 'pending'] as const).find(found) ?? null;
});

/** The status that a heading such as `Pending transactions` gives to the rows under it. */
export function headingStatus(text: string): Status | null {
  const words = fold(text).split(' ');
  return statusOf(words.filter((word) => !phrases('transactions').has(word)).join(' '));
}
