import type { Column } from '../compile/data-type.ts';

/** One Parquet file of a table. */
export interface Part {
  /** Never reused. It names the file while staged or retired, and the file of its rows' origins. */
  id: string;
  /** Under the table's folder: `year=2026/month=9/<writer>.parquet`. */
  path: string;
  /** The mapping, promotion or import that the file is named for. */
  writer: string;
  /** The values of the partition keys, as text that casts to their types. */
  values: (string | null)[];
  rows: number;
  bytes: number;
  /** The raw files that its rows came from; `rank` is the one that their stored origins use. */
  files: { rank: number; path: string; rows: number }[];
}

/** The commit point of a table: `records/tables/<slug>/<table>.json`. */
export interface Manifest<State = unknown> {
  slug: string;
  table: string;
  /** Counts commits, from 1. */
  version: number;
  /** Unique to the commit. */
  commit: string;
  /** ISO time. */
  committedAt: string;
  runId: string;
  /** A `mapped` table can be rebuilt from raw files; a `stored` one is state that runs add to. */
  kind: 'mapped' | 'stored';
  /** All columns in their order, partition keys included. */
  columns: Column[];
  partitionKeys: string[];
  parts: Part[];
  /** What each writer has read, by its id. */
  writers: Record<string, State>;
}
