import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { table } from '../../../shared/config/mapping.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { sameName } from '../compile/data-type.ts';
import { declaredColumns } from '../compile/source-columns.ts';
import { listPipelines } from '../lake/list-pipelines.ts';
import { configPath } from '../lake/paths.ts';
import type { Manifest } from '../write/manifest.ts';
import type { TableName } from '../write/table-files.ts';

const declarations = z.object({
  analytic_tables: z.array(table).default([]),
  promotions: z.array(z.object({ conformed_table: z.string() })).catch([]),
});

/** Only this part of a config is checked, so a query does not wait for the rest, or fail for it. */
function declarationsOf(lake: string, slug: string) {
  try {
    return declarations.parse(readJsonc(new TextDecoder().decode(readFileSync(configPath(lake, slug)))));
  } catch {
    // A config that cannot be read declares nothing. Saying why is `tarn validate`'s job.
    return declarations.parse({});
  }
}

const isAmong = (names: readonly TableName[], { slug, table: name }: TableName) =>
  names.some((other) => sameName(other.slug, slug) && sameName(other.table, name));

/** The tables that the lake's configs declare or promote into, and that no run has written yet. */
export async function unwrittenTables(
  lake: string,
  written: readonly TableName[],
): Promise<Pick<Manifest, 'slug' | 'table' | 'columns'>[]> {
  const configs = listPipelines(lake).map((slug) => ({ slug, ...declarationsOf(lake, slug) }));
  const declared = configs
    .flatMap(({ slug, analytic_tables }) =>
      analytic_tables.map(({ id, schema }) => ({ slug, table: id, columns: declaredColumns(schema) })),
    )
    .filter((name) => !isAmong(written, name));
  const promoted = configs
    .flatMap(({ slug, promotions }) => promotions.map((one) => ({ slug, table: one.conformed_table })))
    .filter((name, index, all) => !isAmong([...written, ...declared, ...all.slice(0, index)], name));
  if (promoted.length === 0) return declared;
  // It brings the whole compiler, which most queries do without.
  const { promotedTables } = await import('./promoted-tables.ts');
  return [...declared, ...promotedTables(lake, promoted)];
}
