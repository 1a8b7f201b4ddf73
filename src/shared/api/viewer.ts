import { z } from 'zod';
import type { Page, ResultColumn } from '../result.ts';
import { EXPORT_FORMATS, rowSource, view } from '../view.ts';
import type { Download } from './contract.ts';
import { takes } from './method.ts';

/** The most rows that one call gives, and so the most that can be copied at once. */
export const MOST_ROWS_AT_ONCE = 50_000;

export interface RowsPage extends Page {
  /** Each row's position in its source, from 0. */
  places: number[];
  /** The view's row count, where it costs nothing to know. */
  total: number | null;
  /** The source's own columns, which differ from `columns` under a grouping. */
  sourceColumns: ResultColumn[];
  sourceRows: number;
}

export interface Totals {
  rows: number;
  /** Exact text for each column; null where a sum has no meaning. */
  sums: (string | null)[];
  /** The rows are in several currencies, so amounts have no sum. */
  mixesCurrencies: boolean;
}

export interface ColumnProfile {
  rows: number;
  nulls: number;
  distinct: number;
  min: string | null;
  max: string | null;
  top: { value: string; rows: number }[];
  /** Rows in equal steps from `min` to `max`; empty unless the column holds numbers or times. */
  histogram: number[];
}

export interface RowOrigin {
  file: string;
  line: number;
}

export interface StoredFile {
  /** Under the table's folder. */
  path: string;
  rows: number;
  rowGroups: number;
  bytes: number;
  writtenBy: string;
}

export interface FileLayout {
  rowGroups: { rows: number; bytes: number }[];
  columns: {
    name: string;
    type: string;
    encodings: string;
    compression: string;
    bytes: number;
    rawBytes: number;
  }[];
}

const viewed = z.object({ source: rowSource, view });
const position = z.int().min(0);

export const viewerMethods = {
  /** Loads all that reading rows needs, so that the first table to be opened does not wait for it. */
  'viewer.warm': takes(z.object({})).gives(),
  /** Lets the viewer and queries read a Parquet file, or a folder of them, under the name that it gives. */
  'viewer.open': takes(z.object({ path: z.string().min(1) })).gives<{ name: string }>(),
  'viewer.rows': takes(
    viewed.extend({ from: position, count: z.int().min(1).max(MOST_ROWS_AT_ONCE) }),
  ).gives<RowsPage>(),
  /** Does ahead of time what a jump deep into a sorted or filtered view would wait for. */
  'viewer.prepare': takes(viewed).gives(),
  'viewer.totals': takes(viewed).gives<Totals>(),
  'viewer.profile': takes(viewed.extend({ column: z.string() })).gives<ColumnProfile>(),
  /** Null for a row that came from no one line. */
  'viewer.origin': takes(z.object({ source: rowSource, place: position })).gives<RowOrigin | null>(),
  'viewer.files': takes(z.object({ source: rowSource })).gives<StoredFile[]>(),
  'viewer.layout': takes(z.object({ source: rowSource, path: z.string() })).gives<FileLayout>(),
  'viewer.export': takes(
    viewed.extend({ columns: z.array(z.string()).min(1), format: z.enum(EXPORT_FORMATS) }),
  ).gives<Download>(),
};
