import { readdirSync, readFileSync } from 'node:fs';
import type { DateOrder, DecimalMark } from '../../../../../shared/bank-reading.ts';
import { packagePath } from '../../../lake/paths.ts';
import { fold } from '../../text/fold.ts';

/** What a header can say of its column. docs/bank-layouts.md explains each. */
export type HeaderRole =
  | 'purchase_date'
  | 'date'
  | 'booking_date'
  | 'value_date'
  | 'other_date'
  | 'year'
  | 'month'
  | 'day'
  | 'description'
  | 'counterparty'
  | 'payer'
  | 'payee'
  | 'type'
  | 'amount'
  | 'billed_amount'
  | 'held_amount'
  | 'debit'
  | 'credit'
  | 'payment'
  | 'direction'
  | 'fee'
  | 'balance'
  | 'currency'
  | 'foreign'
  | 'id'
  | 'account'
  | 'account_name'
  | 'status'
  | 'refusal'
  | 'card'
  | 'ignore'
  | 'not_bank';

/** What the words in a row or a title can say. */
export type PhraseKind =
  | 'opening'
  | 'closing'
  | 'balance_row'
  | 'maybe_balance'
  | 'total'
  | 'turnover'
  | 'total_of'
  | 'filler'
  | 'pending'
  | 'pending_type'
  | 'reverted'
  | 'booked'
  | 'stands'
  | 'yes'
  | 'no'
  | 'transactions'
  | 'flag_out'
  | 'flag_in'
  | 'money_out'
  | 'money_in'
  | 'refund'
  | 'payment_kind'
  | 'purchase_kind'
  | 'declined_type'
  | 'earlier'
  | 'shop'
  | 'card_payment'
  | 'any_payment'
  | 'in_cents'
  | 'with_fee'
  | 'without_fee'
  | 'trade'
  | 'loan'
  | 'housing'
  | 'points'
  | 'exchange'
  | 'received'
  | 'card_brand'
  | 'card_title'
  | 'account_title'
  | 'main_account'
  | 'period_title'
  | 'day_first'
  | 'month_first';

export interface Language {
  name: string;
  decimal_mark?: DecimalMark;
  /** Where it is spoken, few purchases come to a whole sum. */
  priced_in_cents?: boolean;
  date_order?: DateOrder;
  columns: Partial<Record<HeaderRole, string[]>>;
  phrases: Partial<Record<PhraseKind, string[]>>;
}

const FOLDER = packagePath('resources', 'banks', 'languages');

export const LANGUAGES = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.json'))
  .map((name) => JSON.parse(readFileSync(`${FOLDER}/${name}`, 'utf8')) as Language);

const UNSPACED_SCRIPT = /[\u1100-\u11ff\u3040-\u9fff]/;

/** Folded terms of all languages together, since one file often mixes two. */
export class WordList {
  readonly terms: ReadonlySet<string>;
  readonly #unspaced: string[];
  readonly #firstWords: ReadonlySet<string | undefined>;
  readonly #mostWords: number;

  constructor(terms: readonly string[]) {
    this.terms = new Set(terms.map(fold));
    this.#unspaced = [...this.terms].filter((term) => UNSPACED_SCRIPT.test(term) && term.length > 1);
    this.#firstWords = new Set([...this.terms].map((term) => term.split(' ')[0]));
    this.#mostWords = Math.max(0, ...[...this.terms].map((term) => term.split(' ').length));
  }

  has(folded: string): boolean {
    return this.terms.has(folded);
  }

  /** The longest term that stands in the text as whole words, or '' if none does. */
  findIn(folded: string): string {
    const words = folded.split(' ', 40);
    let found = UNSPACED_SCRIPT.test(folded)
      ? (this.#unspaced.find((term) => folded.includes(term)) ?? '')
      : '';
    for (let start = 0; start < words.length; start++) {
      if (!this.#firstWords.has(words[start])) continue;
      let phrase = '';
      for (const word of words.slice(start, start + this.#mostWords)) {
        phrase = phrase ? `${phrase} ${word}` : word;
        if (phrase.length > found.length && this.terms.has(phrase)) found = phrase;
      }
    }
    return found;
  }
}

const lists = new Map<string, WordList>();

function wordList(key: string, termsOf: (language: Language) => string[] | undefined): WordList {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = new WordList(LANGUAGES.flatMap((language) => termsOf(language) ?? []))));
  return list;
}

export const headerWords = (role: HeaderRole) => wordList(role, ({ columns }) => columns[role]);

export const phrases = (kind: PhraseKind) => wordList(kind, (language) => language.phrases[kind]);
