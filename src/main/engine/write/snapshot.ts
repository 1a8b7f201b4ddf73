import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock, WRITE_LOCK } from '../lake/lock.ts';
import { isUnfinished, recoverCommits } from './commit.ts';
import { listManifests, type Manifest } from './manifest.ts';

const COMMIT_POLL_MS = 5;

/** The lake's tables at a moment when no commit is half done. One whose writer has died is finished first. */
async function settledManifests(lake: string, signal: AbortSignal): Promise<Manifest[]> {
  for (;;) {
    const manifests = listManifests(lake);
    if (!manifests.some((manifest) => isUnfinished(lake, manifest))) return manifests;
    const release = tryLock(lake, WRITE_LOCK);
    try {
      if (release) recoverCommits(lake);
      else await sleep(COMMIT_POLL_MS, undefined, { signal });
    } finally {
      release?.();
    }
  }
}

/**
 * Lets `work` read one version of each table. Readers take no lock, so that they never hold up a run and can read
 * a lake that they cannot write: `work` is done again if a table that it `reads` changed beneath it.
 */
export async function withSnapshot<T>(
  lake: string,
  signal: AbortSignal,
  work: (manifests: Manifest[]) => Promise<T>,
  reads: (manifest: Manifest) => boolean = () => true,
): Promise<T> {
  for (;;) {
    const before = await settledManifests(lake, signal);
    const [result] = await Promise.allSettled([work(before)]);
    const current = new Set(listManifests(lake).map(({ commit }) => commit));
    if (signal.aborted || before.filter(reads).every(({ commit }) => current.has(commit))) {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    }
  }
}
