import type { Counts } from '../../../shared/run.ts';
import { namesOf } from '../compile/config-problem.ts';
import { publishMappings } from '../run/stored/id-mappings.ts';
import type { StoredTable } from '../run/stored/stored-table.ts';
import type { Manifest } from '../write/manifest.ts';
import { damagedParts } from '../write/table-files.ts';
import { type Batch, type ImportJob, stableColumns } from './batch.ts';
import { CONTENT_ID, contentId, withContentIds } from './identity.ts';

/** Takes out of an append's batch the rows that the table has already, and counts them. */
async function dropSeen({ run, config, inputs }: ImportJob, stored: Manifest, owner: string, batch: Batch) {
  const damaged = damagedParts(run.lake, stored);
  const parts = stored.parts.filter((part) => part.writer === owner && !damaged.includes(part));
  const { columns } = stored;
  const content = contentId(stableColumns({ ...batch, columns }), config.id);
  const seen = await withContentIds(
    run.db,
    `(${inputs.files.traced(run.lake, stored, parts)})`,
    columns,
    content,
  );
  return run.db.run(
    `DELETE FROM ${batch.table} WHERE ${CONTENT_ID.name} IN (SELECT ${CONTENT_ID.name} FROM ${seen})`,
  );
}

/** Has a batch meet the rows that `owner` has in a table. */
export async function storeBatch(
  job: ImportJob,
  table: StoredTable<unknown>,
  owner: string,
  batch: Batch,
): Promise<Partial<Counts>> {
  const { previous } = table;
  const { columns, mode, keys, volatile } = batch;
  const seen =
    mode === 'append' && previous ? { rows_unchanged: await dropSeen(job, previous, owner, batch) } : {};
  // A row that comes without a field has no value for it any more.
  const updateColumns = namesOf([...columns, ...(previous?.columns ?? [])]);
  const counts = await table.write({
    owner,
    rows: batch.table,
    columns,
    mode,
    keys,
    updateColumns,
    volatile,
    widen: true,
  });
  await publishMappings(job.run, table, batch.published, batch.kept);
  return { ...counts, ...seen };
}
