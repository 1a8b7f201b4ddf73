import { fold } from '../text/fold.ts';
import { memoize } from '../text/memoize.ts';
import { compareNumbers } from './account-number.ts';

const KINDS = [
  /\b(?:checking|chequing|cheque|current|girokonto|betaalrekening|courant|corriente|corrente)\b/,
  /\b(?:savings?|saver|tagesgeld|sparkonto|spaarrekening|livret|epargne|ahorros?|poupanca)\b/,
  /\b(?:credit ?card|visa|mastercard|kreditkarte)\b/,
];

const IBAN = /(?<![A-Z\d])[A-Z]{2}\d\d[A-Z]{0,4}\d{10,26}(?!\d)/;
/** Other digits in a name are as often a date or the count of a download. */
const LAST_DIGITS =
  /(?<=(?:(?<![a-z])x+|\.\.\.|ending(?: in)?)[-_ ]?)\d{4}(?!\d)|(?<=^[a-z]+)\d{4}(?=_activity)/i;

const marksOf = memoize((name) => ({
  number: (IBAN.exec(name) ?? LAST_DIGITS.exec(name))?.[0] ?? null,
  kind: KINDS.findIndex((kind) => kind.test(fold(name))),
}));

/** What the names of two files say of their accounts, by a number or by a word such as `savings`. */
export function compareNames(first: string, second: string): 'same' | 'different' | 'unknown' {
  const [a, b] = [marksOf(first), marksOf(second)];
  if (a.kind !== b.kind && a.kind !== -1 && b.kind !== -1) return 'different';
  const numbers = compareNumbers(a.number, b.number);
  return numbers === 'alike' ? 'same' : numbers;
}
