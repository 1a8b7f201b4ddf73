import { z } from 'zod';
import {
  type BankTransaction,
  type LineFate,
  type Question,
  type ReadingChoices,
  readingChoices,
  type Reconciliation,
  type Statement,
  type StatementResult,
} from '../bank-reading.ts';
import { id } from '../config/names.ts';
import { accountName } from '../config/statement.ts';
import type { Problem } from '../problem.ts';
import type { Run } from '../run.ts';
import { takes } from './method.ts';

/** ISO dates, both included. */
export interface Days {
  from: string;
  to: string;
}

/** A `transaction` is in the table; a `duplicate` is there from another file; a `superseded` one gave way. */
export type Fate = LineFate | 'duplicate' | 'superseded';

export interface StatementSummary {
  source: string;
  id: string;
  name: string;
  /** Where it was last seen, as a path in the lake. */
  file: string;
  /** False once only Tarn's copy is left. */
  inFolder: boolean;
  accounts: string[];
  /** Null without transactions. */
  days: Days | null;
  fates: Partial<Record<Fate, number>>;
  balances: Reconciliation['status'];
  /** Why it is held back. */
  problem?: Problem;
  question?: Question;
}

/** Days between two statements whose balances do not meet. `amount` is the net of what is missing. */
export interface Gap extends Days {
  amount: number;
  currency: string | null;
}

export interface AccountSummary {
  source: string;
  name: string;
  transactions: number;
  /** Statement ids, oldest days first. */
  statements: string[];
  /** Runs of days with no hole, or with none that the balances leave open. */
  covered: Days[];
  gaps: Gap[];
}

export interface StatementsOverview {
  /** In order of arrival. */
  statements: StatementSummary[];
  accounts: AccountSummary[];
  /** Files that lie in the folder and do not count. */
  forgotten: { source: string; file: string }[];
}

export interface StatementLine {
  line: number;
  fate: Fate;
  /** As the file has it, where the file is text and the line is no transaction. */
  text?: string;
  row?: BankTransaction;
  /** For a duplicate, the row that is counted in its place. */
  original?: { name: string; line: number };
}

/** A reading with only its first transactions. */
export type ReadingPreview =
  | Exclude<StatementResult, { kind: 'read' }>
  | ({ kind: 'read'; total: number } & Omit<Statement, 'lines'>);

export interface StatementDetail {
  summary: StatementSummary;
  result: ReadingPreview;
  /** What the user has corrected for this statement alone. */
  corrected: ReadingChoices;
  lines: StatementLine[];
  /** How many lines there are of the fate asked for. */
  total: number;
}

const inSource = z.object({ slug: id, source: id });
const statement = inSource.extend({ id: z.string() });
const withChoices = statement.extend({ choices: readingChoices });
const account = inSource.extend({ account: z.string() });

/** Each method that changes something gives the run that follows. */
export const statementMethods = {
  'statements.overview': takes(z.object({ slug: id })).gives<StatementsOverview>(),
  'statements.get': takes(
    statement.extend({
      fate: z.string().optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(0).optional(),
    }),
  ).gives<StatementDetail>(),
  /** How the statement would be read with these corrections in place of its present ones. */
  'statements.preview': takes(withChoices).gives<ReadingPreview>(),
  /** Saves the choices for the statement's layout and account. */
  'statements.answer': takes(withChoices).gives<Run>(),
  'statements.correct': takes(withChoices.extend({ laterFiles: z.boolean().default(false) })).gives<Run>(),
  'statements.forget': takes(statement).gives<Run>(),
  /** Counts a forgotten file again. */
  'statements.recall': takes(inSource.extend({ file: z.string() })).gives<Run>(),
  'accounts.rename': takes(account.extend({ name: accountName })).gives<Run>(),
  'accounts.merge': takes(account.extend({ into: z.string() })).gives<Run>(),
  /** Moves some of an account's statements to another account, new or not. */
  'accounts.split': takes(
    account.extend({ statements: z.array(z.string()).min(1), name: accountName }),
  ).gives<Run>(),
};
