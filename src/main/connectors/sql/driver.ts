import type { Declared } from '../column-types.ts';
import type { Connection } from '../connection.ts';

export const BATCH_ROWS = 2000;

export interface Batch {
  /** A column with no declared type is typed by its values. */
  columns: { name: string; declared?: Declared }[];
  rows: unknown[][];
}

/**
 * Runs a query read-only, and gives its rows in batches, of which there is at least one. It lets go of the
 * database when the caller stops asking, and at once when the connection's signal fires.
 */
export type Driver = (address: string, query: string, connection: Connection) => AsyncGenerator<Batch>;
