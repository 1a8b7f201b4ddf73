import { z } from 'zod';

export const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

/** Ids name files and folders, and a dot in a reference separates two of them. */
export const id = z
  .string()
  .regex(
    /^[A-Za-z0-9_][A-Za-z0-9_-]{0,99}$/,
    'Use up to 100 letters, digits, "_" and "-", and do not start with "-".',
  )
  .refine((value) => !RESERVED_ON_WINDOWS.test(value), 'Windows reserves this name; choose another.')
  .refine((value) => value !== '__proto__', 'This name is reserved; choose another.');

export const displayName = z.string().optional().describe('The name that the app shows.');

/** The prefix of the columns that the engine adds for its own use. */
export const HIDDEN_PREFIX = '__tarn_';

export const columnName = z
  .string()
  .min(1, 'A column needs a name.')
  .refine((name) => !name.toLowerCase().startsWith(HIDDEN_PREFIX), `"${HIDDEN_PREFIX}" is reserved.`)
  .refine((name) => !name.includes('\0'), 'A name cannot hold a null character.');
