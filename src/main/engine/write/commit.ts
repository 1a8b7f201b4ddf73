import {
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { digest } from '../lake/digest.ts';
import { namesIn, readJson, writeJson } from '../lake/json-file.ts';
import { lakePath } from '../lake/paths.ts';
import { type Manifest, manifestPath, readManifest } from './manifest.ts';
import {
  dataName,
  attachmentPath,
  originsDir,
  originsName,
  partPath,
  stagingDir,
  tableDir,
  type TableName,
  versionsDir,
} from './table-files.ts';

/*
 * A commit has three steps. Its staging folder gets the new files, the outgoing ones and a note. Then the manifest
 * is replaced, which is the commit point. Then the files are moved into place, by steps that can be repeated.
 * So a staging folder that its table's manifest names is finished, and any other is thrown away.
 */

/** The current version included. */
export const KEPT_VERSIONS = 10;

const NOTE = 'commit.json';
/** The folder of what the last version loses, which becomes that version's folder under `.tarn/versions/`. */
const OUTGOING = 'outgoing';
export const VERSION_MANIFEST = 'manifest.json';

interface Note extends TableName {
  /** Files of the table's folder, and attachments, that the new version does not have. */
  paths: string[];
  attachments: string[];
  /** Parts whose origins are no longer needed. */
  parts: string[];
}

export type Revision = Omit<Manifest, 'version' | 'committedAt'>;

/** Equal exactly when two versions of a table hold the same files. */
export const contentOf = ({ kind, columns, parts, attachments }: Revision) =>
  digest([kind, columns, parts.map(({ id }) => id).sort(), attachments]);

/** Makes `revision`, whose new files are in the staging folder of its commit, the table's current version. */
export function commitTable(lake: string, revision: Revision): Manifest {
  const previous = readManifest(lake, revision.slug, revision.table);
  // A commit that only notes what was read is no new version, and pushes no earlier one out.
  const sameRows = previous !== undefined && contentOf(previous) === contentOf(revision);
  const manifest: Manifest = sameRows
    ? { ...previous, commit: revision.commit, writers: revision.writers }
    : { ...revision, version: (previous?.version ?? 0) + 1, committedAt: new Date().toISOString() };
  const dir = stagingDir(lake, manifest.commit);

  const keptIds = new Set([...manifest.parts, ...Object.values(manifest.attachments)].map(({ id }) => id));
  const keptPaths = new Set(manifest.parts.map(({ path }) => path));
  const retired = previous?.parts.filter(({ id }) => !keptIds.has(id)) ?? [];
  const attachments = Object.values(previous?.attachments ?? {}).filter(({ id }) => !keptIds.has(id));
  const paths = previous ? retired.map(({ path }) => path) : parquetFilesIn(tableDir(lake, manifest));

  if (previous && !sameRows) {
    const outgoing = (name: string) => join(dir, OUTGOING, name);
    mkdirSync(outgoing(''), { recursive: true });
    duplicate(manifestPath(lake, previous.slug, previous.table), outgoing(VERSION_MANIFEST));
    for (const part of retired) {
      duplicate(partPath(lake, previous, part), outgoing(dataName(part)));
      duplicate(join(originsDir(lake, previous), originsName(part)), outgoing(originsName(part)));
    }
    for (const attachment of attachments)
      duplicate(attachmentPath(lake, attachment.id), outgoing(dataName(attachment)));
  }
  const note: Note = {
    slug: manifest.slug,
    table: manifest.table,
    paths: paths.filter((path) => !keptPaths.has(path)),
    attachments: attachments.map(({ id }) => id),
    parts: retired.map(({ id }) => id),
  };
  writeJson(join(dir, NOTE), note);
  writeJson(manifestPath(lake, manifest.slug, manifest.table), manifest);
  finish(lake, manifest, note);
  return manifest;
}

/** Whether a committed version's files are still on their way into the warehouse. */
export const isUnfinished = (lake: string, manifest: Manifest) =>
  existsSync(join(stagingDir(lake, manifest.commit), NOTE));

/** Finishes or undoes whatever commits were broken off. The caller holds the write lock. */
export function recoverCommits(lake: string): void {
  for (const commit of namesIn(stagingDir(lake))) {
    const note = readJson<Note>(join(stagingDir(lake, commit), NOTE));
    const manifest = note && readManifest(lake, note.slug, note.table);
    if (note && manifest?.commit === commit) finish(lake, manifest, note);
    else rmSync(stagingDir(lake, commit), { recursive: true, force: true });
  }
}

function finish(lake: string, manifest: Manifest, note: Note): void {
  const dir = stagingDir(lake, manifest.commit);
  const staged = new Set(namesIn(dir));
  const place = (name: string, path: string) => {
    if (!staged.has(name)) return;
    mkdirSync(dirname(path), { recursive: true });
    renameSync(join(dir, name), path);
  };
  try {
    for (const part of manifest.parts) {
      if (!staged.has(dataName(part))) continue;
      place(originsName(part), join(originsDir(lake, manifest), originsName(part)));
      place(dataName(part), partPath(lake, manifest, part));
    }
    for (const attachment of Object.values(manifest.attachments))
      place(dataName(attachment), attachmentPath(lake, attachment.id));
    for (const path of note.paths)
      removeWithEmptyFolders(partPath(lake, manifest, { path }), tableDir(lake, manifest));
  } catch (cause) {
    throw new ProblemError(
      {
        code: 'commit-unfinished',
        message: `The new version of ${manifest.table} is safe, but could not be moved into place: ${(cause as Error).message}`,
        hint: "Close any program that has the table's files open, and run again.",
      },
      { cause },
    );
  }
  for (const id of note.attachments) rmSync(attachmentPath(lake, id), { force: true });
  for (const id of note.parts) rmSync(join(originsDir(lake, manifest), originsName({ id })), { force: true });

  const versionDir = (version: number) => join(versionsDir(lake, manifest), String(version));
  // Earlier versions under these numbers belong to a table of the same name that is gone.
  if (manifest.version === 1) rmSync(versionsDir(lake, manifest), { recursive: true, force: true });
  if (staged.has(OUTGOING)) rmSync(versionDir(manifest.version - 1), { recursive: true, force: true });
  place(OUTGOING, versionDir(manifest.version - 1));
  rmSync(versionDir(manifest.version - KEPT_VERSIONS), { recursive: true, force: true });
  rmSync(dir, { recursive: true, force: true });
}

/** Gives a file a second name, without copying it where the file system has hard links. */
export function duplicate(from: string, to: string): void {
  if (!existsSync(from)) return;
  try {
    linkSync(from, to);
  } catch {
    copyFileSync(from, to);
  }
}

export function parquetFilesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.parquet'))
    .map((path) => lakePath(folder, join(folder, path)));
}

function removeWithEmptyFolders(path: string, root: string): void {
  rmSync(path, { force: true });
  for (
    let folder = dirname(path);
    folder !== root && namesIn(folder).length === 0;
    folder = dirname(folder)
  ) {
    if (existsSync(folder)) rmdirSync(folder);
  }
}
