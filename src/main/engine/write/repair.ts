import { existsSync } from 'node:fs';
import { quotePaths } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import { link, move, remove, stagedPath } from './file-steps.ts';
import { listManifests, type Manifest, type Part } from './manifest.ts';
import { damagedParts, hasSize, originsPath, partPath, sparePath } from './table-files.ts';

/* The caller of these holds the write lock. */

/** Brings back the files of a stored table that were deleted or replaced, from their spare links. */
export function healStoredParts(lake: string, manifest: Manifest): Part[] {
  if (manifest.kind !== 'stored') return [];
  return damagedParts(lake, manifest).filter((part) => {
    const [spare, staged] = [sparePath(lake, manifest, part), stagedPath(lake)];
    if (!hasSize(spare, part.bytes) || !link(spare, staged)) return false;
    move(staged, partPath(lake, manifest, part));
    return true;
  });
}

/** These say nothing of the file. */
const PASSING_FAULT = /^Out of Memory|Cannot open file/;

/** Removes the files of origins that cannot be read, which tables can do without. Gives whether there were any. */
export async function discardDamagedOrigins(db: Duck, lake: string): Promise<boolean> {
  const paths = listManifests(lake)
    .flatMap((manifest) => manifest.parts.map((part) => originsPath(lake, manifest, part)))
    .filter(existsSync);
  const isDamaged = (path: string) =>
    db.run(`SELECT bit_xor(origin) FROM read_parquet(${quotePaths([path])}, hive_partitioning = false)`).then(
      () => false,
      (error: Error) => error.name !== 'AbortError' && !PASSING_FAULT.test(error.message),
    );
  const verdicts = await Promise.all(paths.map(isDamaged));
  const damaged = paths.filter((_, index) => verdicts[index]);
  damaged.forEach(remove);
  return damaged.length > 0;
}
