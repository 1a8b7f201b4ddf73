import { memoize } from '../text/memoize.ts';

/** Fewer digits than this are a label, such as "Savings 2", that two banks may both use. */
const IDENTIFYING_DIGITS = 4;

const plain = memoize((number) => number.toUpperCase().replaceAll(/[^\p{L}\p{N}]/gu, ''));
const digits = memoize((number) => number.replaceAll(/\D/g, ''));

/** The digits after any mask, less the zeros that a spreadsheet drops. */
const ending = (number: string) => digits(number.split(/[*•…]|x{2,}|\.{3}/i).at(-1)!).replace(/^0+/, '');

/** `alike` is one number masked, shortened or inside an IBAN; `unknown` is no evidence either way. */
export function compareNumbers(
  a: string | null,
  b: string | null,
): 'same' | 'alike' | 'different' | 'unknown' {
  if (a === null || b === null) return 'unknown';
  if (plain(a) === plain(b)) return digits(a).length >= IDENTIFYING_DIGITS ? 'same' : 'unknown';
  const endsIn = (long: string, short: string) =>
    digits(short).length >= IDENTIFYING_DIGITS &&
    digits(long).length > digits(short).length &&
    ending(short) !== '' &&
    digits(long).endsWith(ending(short));
  return endsIn(a, b) || endsIn(b, a) ? 'alike' : 'different';
}

/** A new layout may write the same account in another form, but not as another number of the same length. */
export const haveOneForm = (a: string | null, b: string | null) =>
  digits(a ?? '').length === digits(b ?? '').length;
