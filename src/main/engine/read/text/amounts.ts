import type { DecimalMark } from '../../../../shared/bank-reading.ts';
import { currencyOf } from './currencies.ts';
import { memoize } from './memoize.ts';

/** Money is a bigint of this many decimal places, enough for any currency. */
const PLACES = 8;

/** What is written around the digits of an amount. */
interface Marks {
  sign: '-' | '+' | '';
  /** From a `Dr` or `Cr` in the cell. */
  flag: 'debit' | 'credit' | null;
  currency: string | null;
}

export interface WrittenAmount extends Marks {
  /** With their separators: what those mean is decided for a whole file. */
  digits: string;
}

const PLAIN = /^(-?)(\d[\d.,]{0,30})$/;
const MARKED = /^(\D{0,12}?)((?:(?<!\p{L})[.,])?\d(?:[\d.,'’` ]*\d)?)([.,]-{1,2})?(\D{0,14})$/u;
const FLAGS = new Map<string, Marks['flag']>([
  ...['dr', 'd', 'db', 'od', 's', 'af', 'debit'].map((word) => [word, 'debit'] as const),
  ...['cr', 'c', 'h', 'bij', 'credit'].map((word) => [word, 'credit'] as const),
]);

const NUMBER: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:(?:[,'’` ]\d{3})+|(?:,\d\d)+,\d{3}))(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.'’` ]\d{3})+)(?:,(\d*))?$/,
  cents: /^(\d+)$/,
};

const EXPONENT = /^(-?)(\d)(?:([.,])(\d+)|(?=[eE][-+]))([eE])([-+]?\d\d?)$/;

/** `1.25E+03` may be a spreadsheet's rounding of 1254.30, unless it reaches the cents. Programs' other forms are exact. */
function withoutExponent(text: string): string | undefined {
  const [, sign, whole, mark = '.', fraction = '', letter, power = ''] = EXPONENT.exec(text) ?? [];
  if (!whole) return undefined;
  const places = fraction.length - Number(power);
  if (letter === 'E' && power.length === 3 && places < 2) return undefined;
  if (places <= 0) return `${sign}${whole}${fraction}${'0'.repeat(-places)}`;
  const digits = (whole + fraction).padStart(places + 1, '0');
  // A fourth place keeps 1.234 from being taken for a thousand.
  return `${sign}${digits.slice(0, -places)}${mark}${digits.slice(-places)}${places === 3 ? '0' : ''}`;
}

/** The parts of a cell that holds one number with its sign and currency, or null for any other cell. */
export function scanAmount(text: string): WrittenAmount | null {
  const plain = PLAIN.exec(text);
  if (plain) return written(plain[2]!, { sign: plain[1] ? '-' : '', flag: null, currency: null });
  if (text.length > 48 || !/\p{Nd}/u.test(text)) return null;
  const expanded = withoutExponent(text);
  if (expanded) return scanAmount(expanded);
  const parts = MARKED.exec(/^[ -~]*$/.test(text) ? text : normalize(text));
  const marks = parts && readMarks(`${parts[1]}|${parts[4]}`);
  return marks ? written(parts[2]!, marks) : null;
}

function normalize(text: string): string {
  return text
    .normalize('NFKC')
    .replaceAll(/[\u2010-\u2015−△▲]/g, '-')
    .replaceAll(/\p{Cf}/gu, '');
}

function written(digits: string, marks: Marks): WrittenAmount | null {
  return fitsMark(digits, '.') || fitsMark(digits, ',') ? { digits, ...marks } : null;
}

const readMarks = memoize((around): Marks | null => {
  // A bank that negates by writing a minus in front gives its credits two.
  const signs = around.replace(/^--/, '+').match(/[-+]/g) ?? [];
  if (signs.length > 1 || around.includes('(') !== around.includes(')')) return null;
  const bracketed = /\([^)]*\|.*\)/.test(around);
  const marks: Marks = {
    sign: bracketed || signs[0] === '-' ? '-' : signs[0] ? '+' : '',
    flag: null,
    currency: null,
  };
  for (const word of around.match(/[A-Z]{3}(?=\$)|[^-+()|\s']+/g) ?? []) {
    const flag = FLAGS.get(word.toLowerCase().replace(/\.$/, ''));
    const currency = currencyOf(word);
    if (flag && around.lastIndexOf(word) > around.indexOf('|')) marks.flag = flag;
    else if (flag && word.length > 1) marks.flag = flag;
    else if (currency === undefined) return null;
    else marks.currency ??= currency;
  }
  return marks;
});

export function fitsMark(digits: string, mark: DecimalMark): boolean {
  return NUMBER[mark].test(digits);
}

/** The value with its written sign; a `Dr` or `Cr` is left to the caller. Null if it does not fit the mark. */
export function toMoney({ digits, sign }: WrittenAmount, mark: DecimalMark): bigint | null {
  const parts = NUMBER[mark].exec(digits);
  if (!parts) return null;
  const fraction = parts[2] ?? '';
  // Further places are the noise of binary floating point, as in 4.2000000000000002.
  const carry = fraction.length > PLACES && fraction[PLACES]! >= '5' ? 1n : 0n;
  const size =
    BigInt(parts[1]!.replaceAll(/\D/g, '') + fraction.slice(0, PLACES).padEnd(PLACES, '0')) + carry;
  const money = mark === 'cents' ? size / 100n : size;
  return sign === '-' ? -money : money;
}

export function abs(money: bigint): bigint {
  return money < 0n ? -money : money;
}

/** An exact decimal with at least two places. */
export function formatMoney(money: bigint): string {
  const digits = String(abs(money)).padStart(PLACES + 1, '0');
  const fraction = digits.slice(-PLACES).replace(/0{1,6}$/, '');
  return `${money < 0n ? '-' : ''}${digits.slice(0, -PLACES)}.${fraction}`;
}
