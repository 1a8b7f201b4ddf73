import type { Sign } from '../../../../../shared/bank-reading.ts';
import { scanAmount } from '../../text/amounts.ts';
import { fold } from '../../text/fold.ts';
import { isNonZero } from '../roles/plan.ts';
import { type Chain, holds } from '../rows/balances.ts';
import { type Entry, type RowReader, wordsOf } from '../rows/entries.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, quoteColumn, tradeColumns, withRole } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import { best, count } from '../tally.ts';
import { wordDirection } from '../words/directions.ts';
import { mayName } from '../words/header-roles.ts';
import { headerWords, phrases } from '../words/vocabulary.ts';

const SAMPLE_ROWS = 20;
const PAY_TO_PURCHASE = 8;

/** Sixteen digits with the middle ones masked. */
const CARD_NUMBER = /^(?:[3-6]\d{3}[- ]?[\d*x•.]{2}|[*x•]{4}[- ][*x•]{2})[*x•.]{2}[- ]?[*x•.]{4}[- ]?\d{4}$/i;

/** What a table says about its sign convention, with the amounts as they are written. */
export interface SignClues {
  positive: number;
  negative: number;
  /** Rows whose words fit each convention: a positive salary is money in that fits `out-negative`. */
  fits: Record<Sign, { moneyIn: number; moneyOut: number }>;
  /** Rows such as `Payment, thank you`. They pay off a card, but the account that pays shows the same words. */
  cardPayments: { positive: number; negative: number };
  /** Rows such as `Online payment`, which name nobody who was paid. */
  barePayments: { positive: number; negative: number };
  /** Rows that name a kind of shop, or a well-known one. Few of those are refunds. */
  shops: { positive: number; negative: number };
  /** How many different texts the positive rows have. Savings have few sources, and a card has many shops. */
  positiveTexts: number;
  /** Whether a running balance moves with the amounts or against them. */
  balance: 'with' | 'against' | undefined;
  /** Why the file may be a card's. */
  card: string | undefined;
  /** A column such as `Principal` shows that the balance is owed. */
  loan: boolean;
  /** Some negative row reads like a payment or like money in. */
  mayBePaidOff: boolean;
  /** Rent or a broker's trades, which go either way but are seldom on a card. */
  accountBusiness: boolean;
  /** The largest amount is positive, names no shop, and is many times any other but a payment to a card. */
  mayBePay: boolean;
  largestIsPositive: boolean;
  explicitPlus: boolean;
  /** Some rows name a card, and they are all negative: these are purchases with an account's debit card. */
  cardRowsNegative: boolean;
}

export function gatherSignClues(transactions: Entry[], reader: RowReader, chains: Chain[]): SignClues {
  const positive = count(transactions, ({ amount }) => amount > 0n);
  const sample = [true, false].flatMap((isPositive) =>
    sampleOf(transactions.filter(({ amount }) => amount > 0n === isPositive)),
  );
  const rows = sample.map(({ entry }) => entry);
  const fits = { 'out-negative': { moneyIn: 0, moneyOut: 0 }, 'out-positive': { moneyIn: 0, moneyOut: 0 } };
  const cardPayments = { positive: 0, negative: 0 };
  const shops = { positive: 0, negative: 0 };
  const positiveTexts = new Set<string>();
  const barePayments = { positive: 0, negative: 0 };
  const sizes: Size[] = [];
  let namesPayment = false;
  let accountBusiness = tradeColumns(reader.clues.columns).length > 0;
  const kinds = withRole(reader.clues.columns, 'type');
  const sides = withRole(reader.clues.columns, 'debit', 'credit').filter(
    ({ exact, filled }) => exact && filled < 1,
  );
  for (const { entry, weight } of sample) {
    const { row, amount } = entry;
    const side = amount > 0n ? 'positive' : 'negative';
    const text = fold([...wordsOf(row, reader), ...kinds.map(({ number }) => cellAt(row, number))].join(' '));
    if (phrases('card_payment').findIn(text)) {
      cardPayments[side] += weight;
      continue;
    }
    accountBusiness ||= phrases('housing').findIn(text) !== '';
    if (isBarePayment(text)) barePayments[side] += weight;
    const [stated] = sides.filter((column) => isNonZero(row, column));
    const isPayment = phrases('any_payment').findIn(text) !== '';
    namesPayment ||= isPayment && amount < 0n;
    const worded = isPayment ? null : wordDirection(text);
    const direction = stated ? (stated.role === 'debit' ? -1 : 1) : worded;
    const atShop = direction !== 1 && phrases('shop').findIn(text) !== '';
    if (atShop) shops[side] += weight;
    sizes.push({ size: Math.abs(Number(amount)), mayBePay: amount > 0n && !atShop });
    if (direction !== 1 && amount > 0n) positiveTexts.add(text.replaceAll(/[\d ]/g, ''));
    const fitting = fits[direction === (amount > 0n ? 1 : -1) ? 'out-negative' : 'out-positive'];
    if (direction) fitting[direction > 0 ? 'moneyIn' : 'moneyOut'] += weight;
  }
  const [card] = withRole(reader.clues.columns, 'card');
  const carded = rows.filter(({ row }) => cellAt(row, card?.number) !== '');
  const largestIsPositive = best(rows, ({ amount }) => Math.abs(Number(amount)))!.amount > 0n;
  const proven = chains.find(holds);
  const balance = proven && (proven.sense > 0n ? 'with' : 'against');
  return {
    positive,
    negative: transactions.length - positive,
    fits,
    cardPayments,
    barePayments,
    shops,
    positiveTexts: positiveTexts.size,
    balance,
    card:
      signOfCard(reader.clues) ??
      (balance === 'against' ? 'its balance moves against the amounts' : undefined),
    loan: reader.clues.columns.some(
      ({ header, values }) =>
        phrases('loan').has(fold(header)) && values.some((value) => /[1-9]/.test(value)),
    ),
    accountBusiness,
    mayBePaidOff: namesPayment || barePayments.negative + fits['out-positive'].moneyIn > 0,
    mayBePay: largestIsPositive && standsOut(sizes),
    largestIsPositive,
    cardRowsNegative: carded.length > 0 && carded.every(({ amount }) => amount < 0n),
    explicitPlus: rows.some(
      ({ row }) => scanAmount(cellAt(row, reader.roles.amount ?? reader.roles.credit))?.sign === '+',
    ),
  };
}

interface Size {
  size: number;
  mayBePay: boolean;
}

function standsOut(sizes: Size[]): boolean {
  const [first, second] = sizes.toSorted((a, b) => b.size - a.size);
  return second !== undefined && first!.mayBePay && first!.size > PAY_TO_PURCHASE * second.size;
}

function isBarePayment(folded: string): boolean {
  const words = folded.split(' ').filter((word) => !/^\d/.test(word));
  const rest = words.join(' ').replace(phrases('any_payment').findIn(folded), '').split(' ');
  return (
    words.join('') !== '' &&
    rest.every((word) => word === '' || headerWords('payment').has(word) || phrases('transactions').has(word))
  );
}

/** Each sign is sampled apart, so that a card's one payment is not missed. A row stands for `weight` rows. */
function sampleOf(entries: Entry[]): { entry: Entry; weight: number }[] {
  const every = Math.ceil(entries.length / SAMPLE_ROWS);
  const taken = entries.filter((_, index) => index % every === 0);
  return taken.map((entry) => ({ entry, weight: entries.length / taken.length }));
}

function signOfCard({ columns, fileName, titles }: Clues): string | undefined {
  const isBrand = (value: string) => phrases('card_brand').has(fold(value));
  const namesCards = ({ role, header, values }: Column) =>
    role === 'card' ||
    values.every((value) => CARD_NUMBER.test(value) || (mayName(header, ['card']) && /\d{4}$/.test(value)));
  const column =
    columns.find((each) => each.filled > 0.6 && namesCards(each)) ??
    columns.find(
      ({ shape, distinct, values }) =>
        shape === 'text' && distinct < 5 && count(values, isBrand) * 2 > values.length,
    );
  if (column) return `it has ${quoteColumn(columns, column.number)}`;
  const named = [fileName, ...titles.flatMap((row) => row.cells)].some(
    (text) =>
      CARD_NUMBER.test(text) ||
      phrases('card_title').findIn(fold(text)) ||
      phrases('card_brand').findIn(fold(text)),
  );
  return named ? 'its name or title says so' : undefined;
}
