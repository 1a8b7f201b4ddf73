import type { BankTransaction, Statement } from '../../../../shared/bank-reading.ts';
import { fold } from '../text/fold.ts';
import { memoize } from '../text/memoize.ts';

const DAY_MS = 86_400_000;

/** Card purchases reach an export up to about this many days after they were made. */
export const POSTING_DAYS = 5;

/** Days since 1970, both ends included. */
export interface Span {
  first: number;
  last: number;
}

/** One row, in the form in which rows are compared. Its numbers are never written to a table. */
export interface Entry {
  row: BankTransaction;
  section: Section;
  day: number;
  /** The row's latest date. An export is cut by this day or by `day`, and does not say which. */
  booked: number;
  amount: number;
  /** The amount with each of those days, as keys by which rows are looked up. */
  byDay: string;
  byBooked: string;
  balance: number | null;
  /** The description without case, accents, spacing or punctuation. */
  text: string;
  /** Empty until ids are assigned. */
  ownId: string;
}

/** What one statement says of one account. Most statements are a single section. */
export interface Section {
  /** The id of its statement. */
  statement: string;
  accountNumber: string | null;
  layout: string;
  encoding: string | undefined;
  /** The columns that its descriptions are made of. Two files of one layout may differ in them. */
  wording: string;
  /** Oldest first; never empty. */
  entries: Entry[];
  amounts: ReadonlySet<number>;
  days: Span;
  bookedDays: Span;
  /** The days that the statement speaks for: those of its rows, and any that its title adds. */
  period: Span;
  currencies: (string | null)[];
  /** Before the oldest row and after the newest, for each currency in which the file's balances hold. */
  balances: { currency: string | null; opening: number; closing: number }[];
  /** Whether the bank's ids name transactions, and do not merely count the file's rows. */
  hasIds: boolean;
}

const dayOf = memoize((date) => Date.parse(date) / DAY_MS);
const textOf = memoize(fold);
export const dateOf = (day: number) => new Date(day * DAY_MS).toISOString().slice(0, 10);

/** Rounded, so that the result equals the number that a file would print. */
export const difference = (a: number, b: number) => Math.round((a - b) * 1e4) / 1e4;

export const balanceBefore = ({ balance, amount }: Entry) =>
  balance === null ? null : difference(balance, amount);

const inSpan = (day: number, span: Span) => span.first <= day && day <= span.last;

/** Whether the section would hold this row, by whichever of its dates the export was cut. */
export const covers = (section: Section, entry: Entry) =>
  inSpan(entry.day, section.days) && inSpan(entry.booked, section.bookedDays);

export const shareDays = (a: Section, b: Section) =>
  a.days.first <= b.bookedDays.last && b.days.first <= a.bookedDays.last;

export const fitsCurrency = (a: string | null, b: string | null) => a === null || b === null || a === b;

export const hasCurrency = ({ currencies }: Section, currency: string | null) =>
  currencies.some((own) => fitsCurrency(own, currency));

export const spanOf = (days: number[]): Span => ({
  first: days.reduce((a, b) => Math.min(a, b)),
  last: days.reduce((a, b) => Math.max(a, b)),
});

function countsRows(rows: BankTransaction[]): boolean {
  const numbers = rows.map((row) => Number(row.bankId ?? Number.NaN));
  return numbers.every((number) => number <= 2 * rows.length + 10);
}

const balancesOf = (statement: Statement, accountNumber: string | null) =>
  statement.reconciliations
    .filter(({ status }) => status !== 'broken')
    .filter((checked) => (checked.accountNumber ?? statement.accountNumber) === accountNumber)
    .flatMap(({ currency, opening, closing }) =>
      opening === null || closing === null
        ? []
        : [{ currency, opening: Number(opening), closing: Number(closing) }],
    );

function toSection(id: string, statement: Statement, rows: BankTransaction[]): Section {
  const days = rows.map((row) => dayOf(row.date));
  const booked = rows.map((row) => dayOf(row.dates.reduce((a, b) => (a > b ? a : b), row.date)));
  const stated = statement.period ? [statement.period.from, statement.period.to].map(dayOf) : [];
  const accountNumber = rows[0]!.accountNumber ?? statement.accountNumber;
  const section: Section = {
    statement: id,
    accountNumber,
    layout: statement.reading.layout,
    encoding: statement.reading.encoding,
    wording: String([statement.reading.columns.counterparty, statement.reading.columns.description]),
    entries: [],
    amounts: new Set(rows.map((row) => Number(row.amount))),
    days: spanOf(days),
    bookedDays: spanOf(booked),
    period: spanOf([...days, ...stated]),
    currencies: [...new Set(rows.map((row) => row.currency))],
    balances: balancesOf(statement, accountNumber),
    hasIds: rows.some((row) => row.bankId !== null) && !countsRows(rows),
  };
  section.entries = rows.map((row, index) => ({
    row,
    section,
    day: days[index]!,
    booked: booked[index]!,
    amount: Number(row.amount),
    byDay: `${days[index]} ${Number(row.amount)}`,
    byBooked: `${booked[index]} ${Number(row.amount)}`,
    balance: row.balance === null ? null : Number(row.balance),
    text: textOf(row.description),
    ownId: '',
  }));
  return section;
}

export function sectionsOf(id: string, statement: Statement): Section[] {
  const rows = statement.newestFirst ? statement.transactions.toReversed() : statement.transactions;
  const byAccount = Map.groupBy(rows, (row) => row.accountNumber ?? statement.accountNumber);
  return [...byAccount.values()].map((own) => toSection(id, statement, own));
}

export const outerBalances = (section: Section, currency: string | null) =>
  section.balances.find((balances) => fitsCurrency(balances.currency, currency));
