import { z } from 'zod';
import { RESERVED_ON_WINDOWS } from '../config/names.ts';
import { takes } from './method.ts';

export interface CatalogTable {
  /** An opened file has none. */
  slug?: string;
  table: string;
  columns: { name: string; type?: string }[];
}

export interface SavedQuery {
  name: string;
  sql: string;
}

/** It names a file, on any system. */
export const queryName = z
  .string()
  .regex(
    /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ ,&'()+-]{0,79}$/u,
    "Start the name with a letter or digit, and use up to 80 letters, digits, spaces and _ , & ' ( ) + -",
  )
  .refine((text) => !RESERVED_ON_WINDOWS.test(text.trim()), 'Windows reserves this name; choose another.');

export const queryMethods = {
  'queries.catalog': takes(z.object({})).gives<CatalogTable[]>(),
  'queries.list': takes(z.object({})).gives<SavedQuery[]>(),
  /** Fails with the code `conflict` if the name is taken, unless `replace` is set. */
  'queries.save': takes(z.object({ name: queryName, sql: z.string(), replace: z.boolean() })).gives(),
  'queries.delete': takes(z.object({ name: queryName })).gives(),
};
