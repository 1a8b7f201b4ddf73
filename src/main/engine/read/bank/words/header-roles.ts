import { currencyOf } from '../../text/currencies.ts';
import { fold } from '../../text/fold.ts';
import { memoize } from '../../text/memoize.ts';
import { type HeaderRole, headerWords, type Language, LANGUAGES, WordList } from './vocabulary.ts';

export type Shape = 'date' | 'number' | 'text' | 'empty';

export interface HeaderMatch {
  role: HeaderRole;
  /** The header is this term and no more. */
  exact: boolean;
}

/** Best first: the day of the purchase, else of the booking, else the value date. */
export const DATE_ROLES: HeaderRole[] = ['purchase_date', 'date', 'booking_date', 'value_date'];
export const MONEY_ROLES: HeaderRole[] = ['billed_amount', 'amount', 'debit', 'credit', 'payment'];
export const TEXT_ROLES: HeaderRole[] = ['counterparty', 'payer', 'payee', 'description'];

/** The roles that values of each shape can play. Where a header holds several terms, the earliest role wins. */
const ROLES_BY_SHAPE: Record<Exclude<Shape, 'empty'>, HeaderRole[]> = {
  date: ['other_date', 'purchase_date', 'value_date', 'booking_date', 'date'],
  number: [
    'ignore',
    'foreign',
    'held_amount',
    'fee',
    'balance',
    'not_bank',
    'billed_amount',
    'card',
    'debit',
    'credit',
    'amount',
    'payment',
    'id',
    'account',
    'description',
    'payer',
    'payee',
  ],
  text: [
    'ignore',
    'foreign',
    'refusal',
    'status',
    'direction',
    'currency',
    'type',
    'id',
    'account',
    'account_name',
    'counterparty',
    'payer',
    'payee',
    'description',
    'card',
    'not_bank',
  ],
};
const ANY_ROLE = [...new Set([...ROLES_BY_SHAPE.date, ...ROLES_BY_SHAPE.number, ...ROLES_BY_SHAPE.text])];

/** These mean something else as part of a longer header: `Partner IBAN` is not the account. */
const EXACT_ONLY = new Set<HeaderRole>(['payment', 'account_name', 'payer', 'payee']);
const SHORTEST_STEM = 5;

/** A header without its currency, its numbering and its note on the date format. */
function headerKey(header: string): string {
  const bare = header
    .replace(/(?<=\S) ?#$/, ' no')
    .replace(/\(?\b(?:dd|mm|yy(?:yy)?)[-/.](?:dd|mm+)[-/.](?:dd|yy(?:yy)?)\b\)?/i, '')
    .replaceAll(
      /(?:\b(?:in|en|em) )?([A-Z]{3}(?!\p{L})(?<!\p{L}{4})\$?|\p{L}{0,2}\p{Sc}|(?<=\(|\b(?:in|en|em) )\p{L}+\.?(?=\)|$))/gu,
      (all, word: string) => (currencyOf(word.replace(/(?<=\w{3})\$/, '')) === undefined ? all : ''),
    );
  return fold(bare).replace(/ \d$/, '');
}

/** Every role that a header may name: exact matches first, then terms that it merely contains. */
export const headerMatches = memoize((header): HeaderMatch[] => {
  if (header.length > 80) return [];
  const key = headerKey(header);
  const side = /[([]([-+])[)\]]/.exec(header)?.[1];
  if (side && (key === '' || headerWords('amount').has(key)))
    return [{ role: side === '-' ? 'debit' : 'credit', exact: true }];
  if (header === '+/-') return [{ role: 'direction', exact: true }];
  if (key === '') return /\p{Sc}|^[A-Z]{3}$/u.test(header) ? [{ role: 'amount', exact: true }] : [];
  const whole = header.endsWith('#') ? key : fold(header);
  const exact = ANY_ROLE.filter((role) => headerWords(role).has(key) || headerWords(role).has(whole));
  const words = header.endsWith('#') ? key : fold(header.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '));
  const spaced = ANY_ROLE.filter((role) => headerWords(role).has(words));
  // In `Amount in euros` it is a preposition, and not money in.
  const telling = words.replace(/(?<= )in (?=\p{L})(?![a-z]{3}$)/u, '');
  const hasPart = (role: HeaderRole) => header.split('/').some((part) => headerWords(role).has(fold(part)));
  if (exact.length === 0 && hasPart('description')) exact.push('description');
  if (exact.length === 0 && (hasPart('payer') || hasPart('payee'))) exact.push('counterparty');
  const partial = ANY_ROLE.filter((role) => !EXACT_ONLY.has(role) && contains(telling, headerWords(role)));
  return [
    ...[...exact, ...spaced].map((role) => ({ role, exact: true })),
    ...partial.map((role) => ({ role, exact: false })),
  ];
});

/** Whole words, or the end of a compound, as `betrag` ends `Zahlungsbetrag`. */
function contains(key: string, list: WordList): boolean {
  if (list.findIn(key).length > 1) return true;
  return key.split(' ').some((word) => {
    if (ANY_ROLE.some((role) => headerWords(role).has(word))) return false;
    for (let start = 3; start <= word.length - SHORTEST_STEM; start++)
      if (list.has(word.slice(start))) return true;
    return false;
  });
}

/** What a header means over values of this shape: `Valuta` is a date in Germany and a currency in Sweden. */
export function roleOf(header: string, shape: Shape): HeaderMatch | undefined {
  const matches = headerMatches(header);
  const roles = shape === 'empty' ? ANY_ROLE : ROLES_BY_SHAPE[shape];
  const named = (exact: boolean) =>
    roles.filter((role) => matches.some((m) => m.role === role && m.exact === exact));
  const [exact] = named(true);
  if (exact) return { role: exact, exact: true };
  const [first, ...others] = named(false);
  if (!first) return undefined;
  // `Cheque or debit` may be money and `Credit limit` is none, so the values must tell.
  if ((first === 'ignore' || first === 'card') && others.some((role) => MONEY_ROLES.includes(role)))
    return undefined;
  if (first === 'debit' && others.includes('credit')) return { role: 'amount', exact: false };
  return { role: first === 'account' || first === 'id' ? 'ignore' : first, exact: false };
}

export function mayName(header: string, roles: readonly HeaderRole[]): boolean {
  return headerMatches(header).some(({ role }) => roles.includes(role));
}

let termsByLanguage: WordList[] | undefined;

/** The language that explains most of the headers, sharing those that several have. English wins a tie, since its words turn up everywhere. */
export function languageOf(headers: readonly string[]): Language | undefined {
  termsByLanguage ??= LANGUAGES.map(({ columns }) => new WordList(Object.values(columns).flat()));
  const speakers = headers.map(headerKey).map((key) => termsByLanguage!.filter((terms) => terms.has(key)));
  const scores = termsByLanguage.map((terms, index) => {
    const score = speakers.reduce((sum, all) => (all.includes(terms) ? sum + 1 / all.length : sum), 0);
    return score > 0 && !LANGUAGES[index]!.date_order ? score + 0.01 : score;
  });
  const best = Math.max(...scores);
  return best > 0 ? LANGUAGES[scores.indexOf(best)] : undefined;
}
