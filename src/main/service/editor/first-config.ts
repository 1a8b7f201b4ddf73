import { extname } from 'node:path';
import type { Proposal } from '../../../shared/api/editor.ts';
import type { PipelineInput } from '../../../shared/config/pipeline.ts';
import { ProblemError } from '../../../shared/problem.ts';

/** A pipeline that takes a file's columns, as they are, into one table. */
export function firstConfig(
  path: string,
  slug: string,
  name: string,
  { format, columns }: Proposal,
): PipelineInput {
  if (columns.length === 0) {
    throw new ProblemError({
      code: 'usage',
      message: `No columns were found in this ${extname(path)} file.`,
    });
  }
  return {
    version: 1,
    name,
    source_containers: [
      {
        id: 'files',
        path_prefix: `pipelines/${slug}/files/`,
        format,
        schema: columns.map(({ header, type, scale }) => ({ name: header, type, scale })),
      },
    ],
    mappings: [
      {
        id: 'columns',
        source_container_id: 'files',
        analytic_table_id: slug,
        columns: columns.map(({ name: own, header }) => ({ name: own, expr: { kind: 'col', name: header } })),
      },
    ],
    analytic_tables: [
      { id: slug, schema: columns.map(({ name: own, type, scale }) => ({ name: own, type, scale })) },
    ],
  };
}
