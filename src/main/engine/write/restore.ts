import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { withLock, WRITE_LOCK } from '../lake/lock.ts';
import { pausePipeline } from '../lake/pause.ts';
import type { Observer } from '../run/run-context.ts';
import { commitTable, recoverCommits } from './commit.ts';
import { duplicate } from './file-steps.ts';
import { keptVersions, versionDir } from './kept-versions.ts';
import { type Manifest, requireManifest } from './manifest.ts';
import { healStoredParts } from './repair.ts';
import {
  attachmentPath,
  dataName,
  hasSize,
  originsName,
  partPath,
  stagingDir,
  type TableName,
} from './table-files.ts';

interface RestoreRequest extends TableName {
  lake: string;
  version: number;
  runId: string;
}

/**
 * The files to stage for a version, each by its staged name with where it is kept. Undefined when one that the
 * version needs is lost.
 */
export function filesToRestore(lake: string, kept: readonly Manifest[], wanted: Manifest) {
  const [current] = kept as [Manifest];
  const shelves = kept.slice(1).map(({ version }) => versionDir(lake, current, version));
  const files = new Map<string, string>();
  const take = (name: string, isWhole: (path: string) => boolean) => {
    const path = shelves.map((shelf) => join(shelf, name)).find(isWhole);
    if (path) files.set(name, path);
    return path !== undefined;
  };
  const inPlace = new Set(current.parts.map(({ id }) => id));
  for (const part of wanted.parts) {
    const isWhole = (path: string) => hasSize(path, part.bytes);
    if (inPlace.has(part.id) && isWhole(partPath(lake, current, part))) continue;
    if (!take(dataName(part), isWhole)) return undefined;
    take(originsName(part), existsSync);
  }
  for (const attachment of Object.values(wanted.attachments)) {
    if (!existsSync(attachmentPath(lake, attachment.id)) && !take(dataName(attachment), existsSync))
      return undefined;
  }
  return files;
}

function findVersion(kept: readonly Manifest[], version: number): Manifest {
  const [current, newest] = kept as [Manifest, Manifest?];
  const found = kept.slice(1).find((one) => one.version === version);
  if (found) return found;
  throw new ProblemError({
    code: 'not-found',
    message: `${current.slug}.${current.table} has no earlier version ${version}.`,
    hint: newest
      ? `It is at version ${current.version}, and the oldest that is kept is ${kept.at(-1)!.version}.`
      : 'It has only its current version.',
  });
}

/**
 * Commits an earlier version again, with its id mappings and its record of what was read.
 * Any run would bring the table up to date with its sources and so undo that, which is why the pipeline is paused.
 */
export function restoreVersion(request: RestoreRequest, { signal }: Observer): Promise<void> {
  const { lake, slug, table, version, runId } = request;
  return withLock(lake, WRITE_LOCK, signal, () => {
    recoverCommits(lake);
    const current = requireManifest(lake, request);
    healStoredParts(lake, current);
    const { kept } = keptVersions(lake, current);
    const wanted = findVersion(kept, version);
    const files = filesToRestore(lake, kept, wanted);
    if (!files) {
      throw new ProblemError({
        code: 'damaged-version',
        message: `A file of version ${version} of ${slug}.${table} is gone, so the table was left as it is.`,
        hint: 'Choose another version.',
      });
    }
    const commit = randomUUID();
    mkdirSync(stagingDir(lake, commit), { recursive: true });
    for (const [name, path] of files) duplicate(path, join(stagingDir(lake, commit), name));
    pausePipeline(lake, slug, { table, version });
    commitTable(lake, { ...wanted, commit, runId, restoredFrom: version });
  });
}
