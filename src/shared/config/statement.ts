import { z } from 'zod';
import { readingChoices } from '../bank-reading.ts';

export const accountName = z.string().trim().min(1, 'An account needs a name.').max(200);

const { columns, date_order, decimal_mark, encoding, sign } = readingChoices.shape;

const answer = z.strictObject({
  layout: z.string().describe('The layout that `tarn inspect` shows for a file.'),
  account: z
    .string()
    .optional()
    .describe('The subfolder or number of the account. Left out, it is for files that have neither.'),
  date_order,
  sign,
  decimal_mark,
  columns,
  encoding,
});

const correction = z.strictObject({
  ...readingChoices.shape,
  account: accountName.optional().describe('The account that this statement belongs to.'),
});

/** Keys that only a `bank_statement` source takes. */
export const statementSourceKeys = {
  answers: z
    .array(answer)
    .optional()
    .describe('How to read the files of one layout and account, where a file leaves it open.'),
  accounts: z
    .record(z.string(), accountName)
    .optional()
    .describe('New names for accounts. Two accounts with one name are merged.'),
  statements: z
    .record(z.string(), correction)
    .optional()
    .describe('Choices for one kept statement, by the id that `tarn statements` shows.'),
};

/** Keys under `files` that only a `bank_statement` source takes. */
export const statementFileKeys = { account: correction.shape.account, date_order, sign, columns };

export type Answer = z.infer<typeof answer>;
