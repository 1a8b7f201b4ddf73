import { rmSync } from 'node:fs';
import { acceptConnections } from '../../connectors/consent.ts';
import { fetchesDir } from '../../connectors/fetch-log.ts';
import { withLock, WRITE_LOCK } from '../lake/lock.ts';
import { warehousePath } from '../lake/paths.ts';
import { recoverCommits } from './commit.ts';
import { listManifests, type Manifest, manifestPath } from './manifest.ts';
import { attachmentPath, originsDir, tableDir, versionsDir } from './table-files.ts';

const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** Removes a table with its earlier versions and attachments. The caller holds the write lock. */
export function dropTable(lake: string, manifest: Manifest): void {
  remove(manifestPath(lake, manifest.slug, manifest.table));
  for (const folderOf of [tableDir, originsDir, versionsDir]) remove(folderOf(lake, manifest));
  for (const { id } of Object.values(manifest.attachments)) remove(attachmentPath(lake, id));
}

export function dropPipelineTables(lake: string, slug: string, signal: AbortSignal): Promise<void> {
  return withLock(lake, WRITE_LOCK, signal, () => {
    recoverCommits(lake);
    for (const manifest of listManifests(lake, slug)) dropTable(lake, manifest);
    remove(warehousePath(lake, slug));
    // A later pipeline of the same name would otherwise build its tables from these.
    remove(fetchesDir(lake, slug));
    acceptConnections(lake, slug);
  });
}
