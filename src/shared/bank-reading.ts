import { z } from 'zod';
import type { Problem } from './problem.ts';

const column = z.int().min(1);
const role = (meaning: string) => column.nullable().optional().describe(meaning);

/** What each column means. Columns are counted from 1; `null` says that the file has no such column. */
const columnRoles = z.strictObject({
  date: role('The day of the purchase.'),
  booking_date: role('The day to use where the date is empty.'),
  description: z.array(column).optional().describe('The columns that are joined into the description.'),
  counterparty: role('The other party.'),
  payer: role('The other party when money comes in.'),
  payee: role('The other party when money goes out.'),
  amount: role('One column for money in and out.'),
  second_amount: role('The amount in a second currency, on rows where the first is empty.'),
  debit: role('Money out.'),
  credit: role('Money in.'),
  direction: role(
    'A word or letter that says whether the amount goes in or out; or the balance, if only that shows it.',
  ),
  fee: role('A fee that the amount leaves out.'),
  currency: role('The currency of the amount.'),
  balance: role('The balance after the transaction.'),
  bank_id: role('The bank’s own id for the transaction.'),
  account: role('The number of the account.'),
  status: role('Says whether a row is booked, pending or reverted.'),
});

/** Whatever is given here is taken as it is, and the rest is worked out from the file. */
export const readingChoices = z.strictObject({
  encoding: z.string().optional().describe('Such as `utf-8`, `windows-1252` or `shift_jis`.'),
  delimiter: z
    .string()
    .regex(/^[^"\r\n]$/, 'Give one character other than a quote or a line break.')
    .optional(),
  header_line: z.int().min(0).optional().describe('The line that holds the column names; 0 for none.'),
  columns: columnRoles.optional().describe('What each column means, by its number from 1.'),
  decimal_mark: z
    .enum(['.', ',', 'cents'])
    .optional()
    .describe('`cents` is for amounts with no mark, whose last two digits are the cents.'),
  date_order: z.enum(['dmy', 'mdy', 'ymd']).optional().describe('The order of day, month and year.'),
  sign: z
    .enum(['out-negative', 'out-positive'])
    .optional()
    .describe('Whether the amount column shows money out as negative or, as cards do, as positive.'),
});

export type ColumnRoles = z.infer<typeof columnRoles>;
export type ReadingChoices = z.infer<typeof readingChoices>;
export type DecimalMark = NonNullable<ReadingChoices['decimal_mark']>;
export type DateOrder = NonNullable<ReadingChoices['date_order']>;
export type Sign = NonNullable<ReadingChoices['sign']>;

/** How one file is read. It is plain JSON: saved and passed back, it gives the same rows without detection. */
export interface Reading extends ReadingChoices {
  form: 'text' | 'xlsx' | 'ofx';
  /** Equal for files of one layout. */
  layout: string;
  header_line: number;
  columns: ColumnRoles;
  decimal_mark: DecimalMark;
  date_order: DateOrder;
  sign: Sign;
  /** Each row is marked as money in or out, so an answer about files without such marks does not apply. */
  marked?: true;
  /** The choices that rest on firm evidence or on the user's word. Only these count for other files. */
  settled: ('decimal_mark' | 'date_order' | 'sign')[];
}

/** Amounts are exact decimals with at least two places, such as `-12.50`; dates are ISO. */
export interface BankTransaction {
  line: number;
  date: string;
  /** One for each filled date cell, `date` first. Another layout of the bank may print only one of them. */
  dates: string[];
  description: string;
  /** The other party alone, where the file has a column for it. */
  counterparty: string | null;
  /** The net effect on the account: money out is negative, and fees are included. */
  amount: string;
  currency: string | null;
  /** After the transaction, in the same sense as the amount: a debt on a card is negative. */
  balance: string | null;
  /** Given only where the file's ids are all different. */
  bankId: string | null;
  accountNumber: string | null;
}

export type LineFate =
  | 'transaction'
  | 'continuation'
  | 'header'
  | 'title'
  | 'empty'
  | 'pending'
  | 'reverted'
  | 'balance'
  | 'total';

/** Whether the balances of one account, in one currency, follow from its transactions. */
export interface Reconciliation {
  accountNumber: string | null;
  currency: string | null;
  /** `unchecked` where the file has fewer than two balances to compare. */
  status: 'reconciled' | 'broken' | 'unchecked';
  /** Before the oldest transaction and after the newest. */
  opening: string | null;
  closing: string | null;
  breaks: { line: number; expected: string; found: string }[];
}

/** The file's table as it is written, for a person who is choosing what its columns mean. */
export interface TableSample {
  /** One for each column; empty where the file gives no name. */
  headers: string[];
  rows: { line: number; cells: string[] }[];
}

export interface Statement {
  reading: Reading;
  /** In the order of the file. */
  transactions: BankTransaction[];
  newestFirst: boolean;
  /** What became of each physical line: `lines[0]` is line 1. */
  lines: LineFate[];
  reconciliations: Reconciliation[];
  /** Null where the file names no account, or several. */
  accountNumber: string | null;
  /** The days that the title rows say the file covers. */
  period: { from: string; to: string } | null;
  /** Why the file was read this way, in plain sentences. */
  evidence: string[];
  sample: TableSample;
}

export interface QuestionOption {
  label: string;
  /** Added to the choices, this answers the question. */
  choices: ReadingChoices;
  /** The same few rows in every option, as they would be read. */
  rows: Pick<BankTransaction, 'line' | 'date' | 'description' | 'amount'>[];
}

/** The files that one answer serves. */
export interface Subject {
  layout: string;
  accountNumber: string | null;
}

export interface Question extends Subject {
  code: 'date-order' | 'sign';
  message: string;
  options: QuestionOption[];
}

export type StatementResult =
  | ({ kind: 'read' } & Statement)
  | { kind: 'question'; question: Question; sample: TableSample }
  /** `sample` and `subject` are there when a table was found, so that the user can say how to read it. */
  | { kind: 'refused'; problem: Problem; sample?: TableSample; subject?: Subject };

export interface ReadOptions {
  /** These win over `saved` and over detection. */
  choices?: ReadingChoices;
  saved?: Reading;
  /** Readings of other files. Those of another layout are ignored. */
  siblings?: readonly Reading[];
}
