import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, writeJson } from '../../engine/lake/json-file.ts';
import { pipelineDir, resolveInside } from '../../engine/lake/paths.ts';
import { hashFile } from '../../engine/lake/file-hash.ts';
import { dropStatements } from '../../engine/read/statements/register.ts';

/** Lists the files that Tarn put in a sample's folder, each with the hash of its bytes. */
const markerPath = (lake: string, slug: string) => join(pipelineDir(lake, slug), '.sample.json');

export const isSample = (lake: string, slug: string) => existsSync(markerPath(lake, slug));

export function markSample(lake: string, slug: string, hashes: Record<string, string>): void {
  writeJson(markerPath(lake, slug), hashes);
}

/** Removes a sample's own files. One that the user has added or changed is theirs, and stays. */
export async function removeSampleFiles(lake: string, slug: string): Promise<void> {
  const hashes = readJson<Record<string, string>>(markerPath(lake, slug));
  if (!hashes) return;
  dropStatements(lake, slug, Object.values(hashes));
  for (const [name, hash] of Object.entries(hashes)) {
    const path = resolveInside(pipelineDir(lake, slug), name);
    if (existsSync(path) && (await hashFile(path)) === hash) rmSync(path);
  }
  rmSync(markerPath(lake, slug), { force: true });
}
