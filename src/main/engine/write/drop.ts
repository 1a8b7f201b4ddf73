import { acceptConnections } from '../../connectors/consent.ts';
import { fetchesDir } from '../../connectors/fetch-log.ts';
import { withLock, WRITE_LOCK } from '../lake/lock.ts';
import { warehousePath } from '../lake/paths.ts';
import { resumePipeline } from '../lake/pause.ts';
import { dropTable, recoverCommits } from './commit.ts';
import { remove } from './file-steps.ts';
import { listManifests } from './manifest.ts';

export function dropPipelineTables(lake: string, slug: string, signal: AbortSignal): Promise<void> {
  return withLock(lake, WRITE_LOCK, signal, () => {
    recoverCommits(lake);
    for (const manifest of listManifests(lake, slug)) dropTable(lake, manifest);
    remove(warehousePath(lake, slug));
    // A later pipeline of the same name would otherwise inherit these.
    remove(fetchesDir(lake, slug));
    acceptConnections(lake, slug);
    resumePipeline(lake, slug);
  });
}
