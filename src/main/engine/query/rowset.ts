import type { ResultColumn } from '../../../shared/result.ts';
import type { Duck } from '../duck.ts';
import type { Sandbox } from './sandbox.ts';
import { describeColumns, type Selection, slots } from './selection.ts';

/** Rows in a fixed order that can be read from any point: a table's files, or a result that was kept. */
export interface Rowset {
  columns: ResultColumn[];
  rows: number;
  /** A query of every column by its slot, and of `place`: a number that grows with each row. */
  sql: string;
  /** The same query of some rows only, which reads no others. */
  range(from: number, count: number): string;
  /** The same query of the rows at some places and of others near them, which reads as few as it can. */
  around(places: readonly number[]): string;
}

/** A rowset and the database that it lives in, which its holder has to close. */
export interface OpenRowset extends Rowset {
  sandbox: Sandbox;
}

/** The rows of a table that `CREATE TABLE … AS` has made. */
export async function keptRowset(db: Duck, table: string, rows: number): Promise<Rowset> {
  const columns = await describeColumns(db, table);
  const sql = `SELECT *, rowid AS place FROM ${table} AS kept(${slots(columns)})`;
  const range = (from: number, count: number) => `${sql} WHERE ${rowidRange(from, count)}`;
  return { columns, rows, sql, range, around: (places) => range(...spanOf(places)) };
}

/** The first of some places, and how many rows there are from it to the last. */
export function spanOf(places: readonly number[]): [from: number, count: number] {
  const sorted = places.toSorted((a, b) => a - b);
  return sorted.length > 0 ? [sorted[0]!, sorted.at(-1)! - sorted[0]! + 1] : [0, 0];
}

export const rowidRange = (from: number, count: number) => `rowid >= ${from} AND rowid < ${from + count}`;

export const wholeOf = ({ columns, sql }: Rowset): Selection => ({
  columns,
  sql: `SELECT ${slots(columns)} FROM (${sql})`,
});
