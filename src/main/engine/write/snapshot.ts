import { setTimeout as sleep } from 'node:timers/promises';
import { tryLock, WRITE_LOCK } from '../lake/lock.ts';
import { isUnfinished, recoverCommits } from './commit.ts';
import { committedTables, type Manifest, readManifest } from './manifest.ts';
import type { TableName } from './table-files.ts';

const COMMIT_POLL_MS = 5;

interface Settled {
  manifests: Manifest[];
  /** Tables whose record is damaged, or whose half-done commit cannot be finished just now, and why. */
  broken: { name: TableName; error: unknown }[];
}

function survey(lake: string): Settled {
  const broken: Settled['broken'] = [];
  const manifests = committedTables(lake).flatMap((name) => {
    try {
      return readManifest(lake, name.slug, name.table) ?? [];
    } catch (error) {
      broken.push({ name, error });
      return [];
    }
  });
  return { manifests, broken };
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
    const { manifests, broken } = survey(lake);
    const unfinished = manifests.filter((manifest) => isUnfinished(lake, manifest));
    if (unfinished.length === 0) return { manifests, broken };
    try {
      if (tryToRecover(lake)) continue;
    } catch (error) {
      const whole = manifests.filter((manifest) => !unfinished.includes(manifest));
      return { manifests: whole, broken: [...broken, ...unfinished.map((name) => ({ name, error }))] };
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
  reads?: (table: TableName) => boolean,
): Promise<T> {
  const isRead = reads ?? (() => true);
  for (;;) {
    const { manifests: before, broken } = await settle(lake, signal);
    // Work on the whole lake must not take a broken table for one that has gone.
    if (!reads && broken[0]) throw broken[0].error;
    const [result] = await Promise.allSettled([work(before)]);
    const needed = broken.find(({ name }) => isRead(name));
    if (needed) throw needed.error;
    const current = new Set(survey(lake).manifests.map(({ commit }) => commit));
    if (signal.aborted || before.filter(isRead).every(({ commit }) => current.has(commit))) {
      if (result.status === 'rejected') throw result.reason;
      return result.value;
    }
  }
}
