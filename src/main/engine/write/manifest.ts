import { statSync } from 'node:fs';
import { ProblemError } from '../../../shared/problem.ts';
import type { Column } from '../compile/data-type.ts';
import { namesIn, readJson } from '../lake/json-file.ts';
import { lakePath, recordsPath } from '../lake/paths.ts';

/** One Parquet file of a table. */
export interface Part {
  /** Never given to other rows. It names the file while staged or retired, and the file of its rows' origins. */
  id: string;
  /** Under the table's folder: `year=2026/month=9/<writer>.parquet`. */
  path: string;
  /** The mapping, promotion or import that the file is named for. */
  writer: string;
  /** The values of the partition keys, as text that casts to their types. */
  values: (string | null)[];
  rows: number;
  bytes: number;
  /** The raw files that its rows came from; `rank` is the one that their stored origins use. */
  files: { rank: number; path: string; rows: number }[];
}

/** Rows that are committed with a table but are not in it: an id mapping, or which source rows it has appended. */
export interface Attachment {
  /** Names its file, `records/attachments/<id>.parquet`, which never changes. */
  id: string;
  columns: Column[];
}

/** The commit point of a table: `records/tables/<slug>/<table>.json`. */
export interface Manifest<State = unknown> {
  slug: string;
  table: string;
  /** Counts commits, from 1. */
  version: number;
  /** Unique to the commit. */
  commit: string;
  /** ISO time. */
  committedAt: string;
  runId: string;
  /** The earlier version that this one brought back. */
  restoredFrom?: number;
  /** A `mapped` table can be rebuilt from raw files; a `stored` one is state that runs add to. */
  kind: 'mapped' | 'stored';
  /** All columns in their order, partition keys included. */
  columns: Column[];
  partitionKeys: string[];
  parts: Part[];
  /** By `id-mapping <type>` or `appended <promotion>`. */
  attachments: Record<string, Attachment>;
  /** What each writer has read, by its id. */
  writers: Record<string, State>;
}

export const manifestPath = (lake: string, slug: string, table: string) =>
  recordsPath(lake, 'tables', slug, `${table}.json`);

/** Manifests are read before and after every query, and can be megabytes long. Callers must not change one. */
const parsed = new Map<string, { stamp: string; manifest: Manifest | undefined }>();

export function readManifest<State>(lake: string, slug: string, table: string): Manifest<State> | undefined {
  const path = manifestPath(lake, slug, table);
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  const stamp = `${stats?.ino}:${stats?.size}:${stats?.ctimeNs}`;
  if (parsed.get(path)?.stamp !== stamp) {
    try {
      const manifest = readJson<Manifest>(path);
      // A writer may be called `constructor`, which every ordinary object seems to have.
      if (manifest?.writers) Object.setPrototypeOf(manifest.writers, null);
      // The folder names the pipeline, so that one that was renamed keeps its tables.
      parsed.set(path, { stamp, manifest: manifest && { ...manifest, slug } });
    } catch (cause) {
      if (!(cause instanceof ProblemError)) throw cause;
      throw new ProblemError({
        code: 'damaged-record',
        message: `The record of the table ${slug}.${table} is damaged.`,
        hint: 'Bring the file back from a backup. If mappings write the table, you can delete the file and run again.',
        file: lakePath(lake, path),
      });
    }
  }
  return parsed.get(path)?.manifest as Manifest<State> | undefined;
}

export function requireManifest(lake: string, { slug, table }: Pick<Manifest, 'slug' | 'table'>): Manifest {
  const manifest = readManifest(lake, slug, table);
  if (manifest) return manifest;
  throw new ProblemError({
    code: 'not-found',
    message: `The table ${slug}.${table} has not been written yet.`,
  });
}

/** The names of the committed tables of one pipeline, or of the whole lake. */
export const committedTables = (lake: string, only?: string) =>
  (only ? [only] : namesIn(recordsPath(lake, 'tables'))).flatMap((slug) =>
    namesIn(recordsPath(lake, 'tables', slug))
      .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
      .map((name) => ({ slug, table: name.slice(0, -'.json'.length) })),
  );

export const listManifests = (lake: string, only?: string): Manifest[] =>
  committedTables(lake, only).flatMap(({ slug, table }) => readManifest(lake, slug, table) ?? []);

export const rowCount = (parts: readonly Pick<Part, 'rows'>[]) =>
  parts.reduce((sum, part) => sum + part.rows, 0);

export const idMappingName = (type: string) => `id-mapping ${type}`;
