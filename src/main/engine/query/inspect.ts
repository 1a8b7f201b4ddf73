import { resolve } from 'node:path';
import type { FileLayout, StoredFile } from '../../../shared/api/viewer.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { quotePaths } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import { lakePath } from '../lake/paths.ts';
import type { FileSet } from './file-rowset.ts';

type Stored = Pick<FileSet, 'dir' | 'files'>;

export async function listStoredFiles(db: Duck, { dir, files }: Stored): Promise<StoredFile[]> {
  if (files.length === 0) return [];
  const footers = await db.rows<StoredFile>(`
    SELECT file_name AS path, num_rows::DOUBLE AS rows, num_row_groups::DOUBLE AS "rowGroups",
      file_size_bytes::DOUBLE AS bytes, coalesce(created_by, '') AS "writtenBy"
    FROM parquet_file_metadata(${quotePaths(files.map(({ path }) => path))})`);
  return footers.map((footer) => ({ ...footer, path: lakePath(dir, footer.path) }));
}

export async function readLayout(db: Duck, { dir, files }: Stored, path: string): Promise<FileLayout> {
  const file = files.find((candidate) => candidate.path === resolve(dir, path));
  if (!file) throw new ProblemError({ code: 'not-found', message: `The table has no file ${path}.` });
  const chunks = `parquet_metadata(${quotePaths([file.path])})`;
  const [rowGroups, columns] = await Promise.all([
    db.rows<FileLayout['rowGroups'][number]>(`
      SELECT any_value(row_group_num_rows)::DOUBLE AS rows, sum(total_compressed_size)::DOUBLE AS bytes
      FROM ${chunks} GROUP BY row_group_id ORDER BY row_group_id`),
    db.rows<FileLayout['columns'][number]>(`
      SELECT any_value(path_in_schema) AS name, any_value(type) AS type,
        array_to_string(list_sort(list_distinct(flatten(list(string_split(encodings, ', '))))), ', ') AS encodings,
        string_agg(DISTINCT compression, ', ') AS compression,
        sum(total_compressed_size)::DOUBLE AS bytes, sum(total_uncompressed_size)::DOUBLE AS "rawBytes"
      FROM ${chunks} GROUP BY column_id ORDER BY column_id`),
  ]);
  return { rowGroups, columns };
}
