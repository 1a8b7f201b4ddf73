import type { Problem } from '../../../../shared/problem.ts';
import { readCache, writeCache } from '../../lake/cache.ts';
import type { FileMark } from '../../read/source-reader.ts';
import type { Recipe } from './recipe.ts';

/** What a mapping has read, as its table's manifest keeps it. */
export interface MappingState {
  /** Changes whenever the same files would give other rows. */
  signature: string;
  recipe?: Recipe;
  files: Record<string, FileState>;
}

export interface FileState extends FileMark {
  modifiedAt?: number;
  /** Its rows before dedup, by partition. */
  rows: Record<string, number>;
  /** Where duplicates can lie in any partition: the first and the last of the other files that it lost rows to. */
  lostTo?: [string, string];
}

/** The files that a mapping holds back, remembered so that they are not read again until something changes. */
export interface HeldFiles {
  signature: string;
  files: Record<string, { fingerprint: string; problem: Problem }>;
}

export const readHeld = (lake: string, slug: string, mapping: string) =>
  readCache<HeldFiles>(lake, ['held', slug, mapping]);

export function writeHeld(lake: string, slug: string, mapping: string, held: HeldFiles): void {
  const before = readHeld(lake, slug, mapping) ?? { ...held, files: {} };
  if (JSON.stringify(before) !== JSON.stringify(held)) writeCache(lake, ['held', slug, mapping], held);
}
