import { join } from 'node:path';
import { counted } from '../../../shared/counted.ts';
import { namesIn } from '../lake/json-file.ts';
import { recoverCommits } from '../write/commit.ts';
import { remove } from '../write/file-steps.ts';
import { listManifests } from '../write/manifest.ts';
import { healStoredParts } from '../write/repair.ts';
import type { Observer } from './run-context.ts';
import { workRoot } from './session.ts';

/**
 * Clears up after killed runs and brings back deleted files, before a run. Gives the tables that were healed.
 * The caller holds the write lock.
 */
export function putInOrder(lake: string, slug: string, observer: Observer): string[] {
  recoverCommits(lake);
  for (const name of namesIn(workRoot(lake))) remove(join(workRoot(lake), name));
  return listManifests(lake, slug).flatMap((manifest) => {
    const { length } = healStoredParts(lake, manifest);
    if (length === 0) return [];
    observer.log('warn', `Brought back ${counted(length, 'missing file')} of the table ${manifest.table}.`);
    return manifest.table;
  });
}
