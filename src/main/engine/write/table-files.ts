import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { type Column, sqlType } from '../compile/data-type.ts';
import { inwardList } from '../compile/emit-plan.ts';
import { quoteColumn, quotePaths, quoteText } from '../compile/quote.ts';
import { lakePath, recordsPath, resolveInside, scratchPath, warehousePath } from '../lake/paths.ts';
import type { Manifest, Part } from './manifest.ts';

export type TableName = Pick<Manifest, 'slug' | 'table'>;

export const tableDir = (lake: string, { slug, table }: TableName) => warehousePath(lake, slug, table);

export const partPath = (lake: string, name: TableName, part: Pick<Part, 'path'>) =>
  resolveInside(tableDir(lake, name), part.path);

export const originsDir = (lake: string, { slug, table }: TableName) =>
  scratchPath(lake, 'origins', slug, table);

export const versionsDir = (lake: string, { slug, table }: TableName) =>
  scratchPath(lake, 'versions', slug, table);

export const stagingDir = (lake: string, commit = '') => scratchPath(lake, 'staging', commit);

export const attachmentPath = (lake: string, id: string) =>
  resolveInside(recordsPath(lake, 'attachments'), `${id}.parquet`);

/** The names of a part's two files wherever it is kept by id. */
export const dataName = (part: Pick<Part, 'id'>) => `${part.id}.parquet`;
export const originsName = (part: Pick<Part, 'id'>) => `${part.id}.origins.parquet`;

export const originsPath = (lake: string, name: TableName, part: Pick<Part, 'id'>) =>
  join(originsDir(lake, name), originsName(part));

/** A second name for the file of a stored table's part, which outlasts its deletion by hand. */
export const sparePath = (lake: string, name: TableName, part: Pick<Part, 'id'>) =>
  join(originsDir(lake, name), dataName(part));

export function parquetFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.parquet'))
    .map((path) => lakePath(folder, join(folder, path)));
}

export const hasSize = (path: string, bytes: number) =>
  statSync(path, { throwIfNoEntry: false })?.size === bytes;

/** The parts whose file was deleted or replaced behind Tarn's back. */
export const damagedParts = (lake: string, manifest: Manifest) =>
  manifest.parts.filter((part) => !hasSize(partPath(lake, manifest, part), part.bytes));

/** A query with these columns and no rows. */
export const emptySql = (columns: readonly Column[]) =>
  `SELECT ${columns.map(({ name, type }) => `NULL::${sqlType(type)} AS ${quoteColumn(name)}`).join(', ')} WHERE false`;

/** Readers take every `key=value` folder of a path for a partition, those above the table too. */
export function checkLakeFolders(lake: string, partitionKeys: readonly string[]): void {
  const folder = lake
    .split(/[/\\]/)
    .find((name) => partitionKeys.some((key) => name.toLowerCase().startsWith(`${key.toLowerCase()}=`)));
  if (folder === undefined) return;
  throw new ProblemError({
    code: 'lake-path',
    message: `The lake lies in the folder "${folder}", which readers would take for a partition of this table.`,
    hint: 'Rename that folder, or move the lake.',
  });
}

/** The `read_parquet` call for some parts, at least one, with the partition keys in their own types. */
export function partsScan(lake: string, manifest: Manifest, parts: readonly Part[]): string {
  checkLakeFolders(lake, manifest.partitionKeys);
  const types = manifest.columns
    .filter(({ name }) => manifest.partitionKeys.includes(name))
    .map(({ name, type }) => `${quoteText(name)}: ${quoteText(sqlType(type))}`);
  const hive = types.length > 0 ? `true, hive_types = {${types.join(', ')}}` : 'false';
  return `read_parquet(${quotePaths(parts.map((part) => partPath(lake, manifest, part)))}, hive_partitioning = ${hive})`;
}

/** A query for the table's rows, part after part, with its columns in their order. */
export function tableSql(lake: string, manifest: Manifest, parts: readonly Part[] = manifest.parts): string {
  if (parts.length === 0) return emptySql(manifest.columns);
  return `SELECT ${inwardList(manifest.columns)} FROM ${partsScan(lake, manifest, parts)}`;
}
