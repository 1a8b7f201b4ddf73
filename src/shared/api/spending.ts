import { z } from 'zod';
import { id } from '../config/names.ts';
import type { Run } from '../run.ts';
import { figure } from './dashboards.ts';
import { takes } from './method.ts';

/** The dashboard that is a Spending pipeline's home screen. Its view `ledger` says what counts as what. */
export const OVERVIEW = 'overview';
export const UNCATEGORISED = 'Uncategorised';
export const PAGE_SIZE = 100;

/** Exact: it is text where a double would lose digits of it. */
type Amount = number | string;

export interface Transaction {
  id: string;
  date: string;
  description: string;
  merchant: string;
  amount: Amount;
  currency: string | null;
  account: string;
  category: string;
  note: string | null;
}

/** The rule that gave a transaction its category. */
export interface Reason {
  /** The lookup's id and name. */
  lookup: string;
  name: string;
  /** The pattern of its row that matched. */
  pattern: string;
  category: string;
}

export interface ListedTransaction extends Transaction {
  kind: 'income' | 'spending' | 'transfer';
  /** The other half of its transfer. */
  partner: Pick<Transaction, 'id' | 'account' | 'date'> | null;
  reason: Reason | null;
}

export interface TransactionPage {
  rows: ListedTransaction[];
  total: number;
  /** Of all pages, one for each currency. */
  sums: { currency: string | null; amount: Amount }[];
}

export interface UnknownMerchant {
  merchant: string;
  currency: string | null;
  count: number;
  spent: Amount;
  example: string;
  /** Categories that the user gave to merchants with similar names, likeliest first. */
  suggestions: string[];
}

export interface Pair {
  sent: Transaction;
  received: Transaction;
}

export interface Review {
  merchants: UnknownMerchant[];
  merchantCount: number;
  /** Those to choose from. */
  categories: string[];
  doubtful: Pair[];
  doubtfulCount: number;
}

const slug = id;
const transactionId = z.string().min(1);
const category = z.string().trim().min(1).max(100);

const rule = z.object({
  /** The whole of the merchant's name, or words in it. */
  match: z.enum(['merchants', 'words']),
  pattern: z.string().trim().min(1),
});
export type RuleKey = z.infer<typeof rule>;

/** The methods that change something wait for the run that follows. */
export const spendingMethods = {
  /** Newest first. With `figure`, only those behind a figure of the overview. */
  'spending.transactions': takes(
    z.object({
      slug,
      figure: figure.optional(),
      /** Words that all have to be there, in any order. */
      search: z.string().default(''),
      /** The search as a number, which finds that amount with either sign too. */
      amount: z.string().optional(),
      offset: z.int().min(0).default(0),
    }),
  ).gives<TransactionPage>(),
  'spending.categories': takes(z.object({ slug })).gives<string[]>(),
  'spending.review': takes(z.object({ slug })).gives<Review>(),
  /** The transactions whose category the rule would change, as they are now; `rows` has the newest. */
  'spending.previewRule': takes(rule.extend({ slug, category })).gives<{
    total: number;
    rows: Transaction[];
  }>(),
  /** A null category removes the rule, so setting `previous` undoes the call. */
  'spending.setRule': takes(rule.extend({ slug, category: category.nullable() })).gives<{
    previous: string | null;
    run: Run;
  }>(),
  /** Null removes the override or the note; what is left out stays. */
  'spending.annotate': takes(
    z.object({ slug, id: transactionId, category: category.nullish(), note: z.string().max(2000).nullish() }),
  ).gives<Run>(),
  /** Unpaired transactions of the opposite amount in other accounts, nearest in time first. */
  'spending.partners': takes(z.object({ slug, id: transactionId })).gives<Transaction[]>(),
  'spending.setPair': takes(
    z.object({ slug, sent: transactionId, received: transactionId, paired: z.boolean() }),
  ).gives<Run>(),
};
