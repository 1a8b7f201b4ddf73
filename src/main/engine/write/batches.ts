import { randomUUID } from 'node:crypto';
import { type Column, sqlType } from '../compile/data-type.ts';
import { quoteColumn, quoteText } from '../compile/quote.ts';
import { partitionId } from './partition-folders.ts';
import type { Share } from './shares.ts';

/** DuckDB keeps the order of rows that it splits into files only within one vector, and has 100 files open at most. */
const MOST_ROWS = 2048;
const MOST_FILES = 90;

/** Some rows of a DuckDB table: how many, and the stretch of rowids among which they are. */
type Stretch = Pick<Share, 'rows' | 'first' | 'last'>;

/** A partition to be written as the part `id`. */
export interface Partition extends Stretch {
  id: string;
  values: Share['values'];
  shares: Share[];
}

/** The partitions that one statement writes. */
export interface Batch extends Stretch {
  partitions: Partition[];
}

export const spanOf = (all: readonly Stretch[]): Stretch => ({
  rows: all.reduce((sum, { rows }) => sum + rows, 0),
  first: all.reduce((least, { first }) => Math.min(least, first), Infinity),
  last: all.reduce((most, { last }) => Math.max(most, last), 0),
});

/** A statement costs more than a small file does, so small partitions that lie near each other share one. */
export function batchesOf(shares: readonly Share[]): Batch[] {
  const partitions = [...Map.groupBy(shares, ({ values }) => partitionId(values)).values()]
    .map((own): Partition => ({ ...spanOf(own), id: randomUUID(), values: own[0]!.values, shares: own }))
    .sort((a, b) => a.first - b.first);
  const groups: Partition[][] = [];
  for (const partition of partitions) {
    const open = groups.at(-1);
    if (open && open.length < MOST_FILES && spanOf(open).rows + partition.rows <= MOST_ROWS)
      open.push(partition);
    else groups.push([partition]);
  }
  return groups.map((group) => ({ ...spanOf(group), partitions: group }));
}

export const between = ({ first, last }: Stretch) => `rowid BETWEEN ${first} AND ${last}`;
export const isUnbroken = ({ rows, first, last }: Stretch) => last - first + 1 === rows;

/** The conditions that together say that a row has these values of the keys. */
export const hasValues = (keys: readonly Column[], values: Share['values']) =>
  keys.map(({ name, type }, index) => {
    const value = values[index] ?? null;
    return `${quoteColumn(name)} ${value === null ? 'IS NULL' : `= ${quoteText(value)}::${sqlType(type)}`}`;
  });

/** The condition for a partition's rows. */
export const rowsOf = (partition: Partition, keys: readonly Column[]) =>
  [between(partition), ...(isUnbroken(partition) ? [] : hasValues(keys, partition.values))].join(' AND ');
