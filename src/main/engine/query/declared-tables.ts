import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { table } from '../../../shared/config/mapping.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { declaredColumns } from '../compile/source-columns.ts';
import { namesIn } from '../lake/json-file.ts';
import { configPath } from '../lake/paths.ts';
import type { Manifest } from '../write/manifest.ts';

const declarations = z.object({ analytic_tables: z.array(table).default([]) });

/** Only this part of a config is checked, so a query does not wait for the rest, or fail for it. */
function tablesOf(lake: string, slug: string) {
  try {
    const text = new TextDecoder().decode(readFileSync(configPath(lake, slug)));
    return declarations.parse(readJsonc(text)).analytic_tables;
  } catch {
    // A config that cannot be read declares nothing. Saying why is `tarn validate`'s job.
    return [];
  }
}

/** The tables that the lake's configs declare, whether or not a run has written them. */
export const declaredTables = (lake: string): Pick<Manifest, 'slug' | 'table' | 'columns'>[] =>
  namesIn(join(lake, 'pipelines'))
    .filter((slug) => !slug.startsWith('.'))
    .flatMap((slug) =>
      tablesOf(lake, slug).map(({ id, schema }) => ({ slug, table: id, columns: declaredColumns(schema) })),
    );
