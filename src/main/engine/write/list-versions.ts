import { posix } from 'node:path';
import type { TableVersion, VersionChange } from '../../../shared/api/versions.ts';
import { keptVersions } from './kept-versions.ts';
import { type Manifest, type Part, requireManifest, rowCount } from './manifest.ts';
import { filesToRestore } from './restore.ts';
import { withSnapshot } from './snapshot.ts';
import type { TableName } from './table-files.ts';

type Contents = Pick<Manifest, 'parts' | 'writers'>;

const NOTHING: Contents = { parts: [], writers: {} };

/** Each raw file behind a version, with its fingerprint where its writer keeps one: a kept fetch never changes. */
function rawFilesOf({ parts, writers }: Contents): Map<string, string | undefined> {
  const states = Object.values(writers) as { files?: Record<string, { fingerprint: string }> }[];
  return new Map([
    ...parts.flatMap(({ files }) => files.map(({ path }) => [path, undefined] as const)),
    ...states.flatMap(({ files = {} }) =>
      Object.entries(files).map(([path, { fingerprint }]) => [path, fingerprint] as const),
    ),
  ]);
}

function without(parts: readonly Part[], others: readonly Part[]): Part[] {
  const ids = new Set(others.map(({ id }) => id));
  return parts.filter(({ id }) => !ids.has(id));
}

function changeBetween(before: Contents, after: Contents): VersionChange {
  const differing = [...without(after.parts, before.parts), ...without(before.parts, after.parts)];
  const [had, has] = [rawFilesOf(before), rawFilesOf(after)];
  return {
    rows: rowCount(after.parts) - rowCount(before.parts),
    partitions: [...new Set(differing.map(({ path }) => posix.dirname(path)))].filter((name) => name !== '.'),
    files: {
      added: [...has.keys()].filter((path) => !had.has(path)),
      changed: [...has.keys()].filter((path) => had.has(path) && had.get(path) !== has.get(path)),
      removed: [...had.keys()].filter((path) => !has.has(path)),
    },
  };
}

/** A table's kept versions, newest first. */
export function listVersions(lake: string, name: TableName, signal: AbortSignal): Promise<TableVersion[]> {
  return withSnapshot(lake, signal, async () => {
    const { kept, expired } = keptVersions(lake, requireManifest(lake, name));
    return kept.map((manifest, index) => {
      const before = manifest.version === 1 ? NOTHING : (kept[index + 1] ?? expired);
      return {
        version: manifest.version,
        committed_at: manifest.committedAt,
        run: manifest.runId,
        rows: rowCount(manifest.parts),
        restored_from: manifest.restoredFrom,
        restorable: index > 0 && filesToRestore(lake, kept, manifest) !== undefined,
        change: before && changeBetween(before, manifest),
      };
    });
  });
}
