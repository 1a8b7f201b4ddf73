import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock, WRITE_LOCK } from '../lake/lock.ts';
import { isUnfinished, recoverCommits } from './commit.ts';
import { listManifests, type Manifest } from './manifest.ts';

const COMMIT_POLL_MS = 5;

interface Settled {
  manifests: Manifest[];
  /** Half-done commits that cannot be finished just now, and why. */
  stuck?: { manifests: Manifest[]; error: unknown };
}

/** Finishes the commits of writers that have died. False while a writer is at work. */
function tryToRecover(lake: string): boolean {
  const release = tryLock(lake, WRITE_LOCK);
  if (!release) return false;
  try {
    recoverCommits(lake);
    return true;
  } finally {
    release();
  }
}

/** The lake's tables at a moment when no commit is under way. */
async function settle(lake: string, signal: AbortSignal): Promise<Settled> {
  for (;;) {
    const manifests = listManifests(lake);
    const unfinished = manifests.filter((manifest) => isUnfinished(lake, manifest));
    if (unfinished.length === 0) return { manifests };
    try {
      if (tryToRecover(lake)) continue;
    } catch (error) {
      const whole = manifests.filter((manifest) => !unfinished.includes(manifest));
      return { manifests: whole, stuck: { manifests: unfinished, error } };
    }
    await sleep(COMMIT_POLL_MS, undefined, { signal });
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
    const { manifests: before, stuck } = await settle(lake, signal);
    const [result] = await Promise.allSettled([work(before)]);
    if (stuck?.manifests.some(reads)) throw stuck.error;
    const current = new Set(listManifests(lake).map(({ commit }) => commit));
    if (signal.aborted || before.filter(reads).every(({ commit }) => current.has(commit))) {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    }
  }
}
