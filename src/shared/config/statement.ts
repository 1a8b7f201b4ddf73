import { z } from 'zod';

/** Keys that only a `bank_statement` source takes. */
export const statementSourceKeys = {};

/** Keys under `files` that only a `bank_statement` source takes. */
export const statementFileKeys = {
  account: z.string().optional().describe('The account that this statement belongs to.'),
};
