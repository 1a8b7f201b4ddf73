import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { digest } from '../lake/digest.ts';
import { namesIn, readJsonIfWhole } from '../lake/json-file.ts';
import { flushFolder, link, move, remove, removeWithEmptyFolders } from './file-steps.ts';
import { keepOutgoing, shelveOutgoing } from './kept-versions.ts';
import { type Manifest, manifestPath, readManifest } from './manifest.ts';
import {
  attachmentPath,
  dataName,
  originsDir,
  originsPath,
  originsName,
  parquetFilesIn,
  partPath,
  sparePath,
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

const NOTE = 'commit.json';
const NEW_MANIFEST = 'manifest.json';
/** The folder of what the last version loses. */
const OUTGOING = 'outgoing';

interface Note extends TableName {
  /** Files of the table's folder, and attachments, that the new version does not have. */
  paths: string[];
  attachments: string[];
  /** Parts whose origins and spare links are no longer needed. */
  parts: string[];
  /** The table goes. Its commit point is the removal of the manifest. */
  dropped?: true;
}

export type Revision = Omit<Manifest, 'version' | 'committedAt'>;

/** Equal exactly when two versions of a table hold the same files. */
export const contentOf = ({ kind, columns, parts, attachments }: Revision) =>
  digest([kind, columns, parts.map(({ id }) => id).sort(), attachments]);

function stage(dir: string, name: string, value: Note | Manifest): void {
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, name), JSON.stringify(value), { flush: true });
}

/** Makes `revision`, whose new files are in the staging folder of its commit, the table's current version. */
export function commitTable(lake: string, revision: Revision): Manifest {
  const { slug, table } = revision;
  const previous = readManifest(lake, slug, table);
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
  const note: Note = {
    slug,
    table,
    paths: paths.filter((path) => !keptPaths.has(path)),
    attachments: attachments.map(({ id }) => id),
    parts: retired.map(({ id }) => id),
  };

  if (previous && !sameRows) keepOutgoing(lake, previous, retired, attachments, join(dir, OUTGOING));
  stage(dir, NOTE, note);
  stage(dir, NEW_MANIFEST, manifest);
  // After a power cut there must be no manifest without its files, and no old file gone without the manifest.
  flushFolder(dir);
  move(join(dir, NEW_MANIFEST), manifestPath(lake, slug, table));
  finish(lake, manifest, note);
  return manifest;
}

/** Removes a table with its earlier versions and attachments. The caller holds the write lock. */
export function dropTable(lake: string, { slug, table, commit, attachments }: Manifest): void {
  const ids = Object.values(attachments).map(({ id }) => id);
  const note: Note = { slug, table, paths: [], parts: [], attachments: ids, dropped: true };
  const dir = stagingDir(lake, `drop-${commit}`);
  stage(dir, NOTE, note);
  remove(manifestPath(lake, slug, table));
  finishDrop(lake, note);
  remove(dir);
}

/** Whether a committed version's files are still on their way into the warehouse. */
export const isUnfinished = (lake: string, manifest: Manifest) =>
  existsSync(join(stagingDir(lake, manifest.commit), NOTE));

/** Finishes or undoes whatever commits were broken off. The caller holds the write lock. */
export function recoverCommits(lake: string): void {
  for (const commit of namesIn(stagingDir(lake))) {
    // A note that was cut short never reached its commit point.
    const note = readJsonIfWhole<Note>(join(stagingDir(lake, commit), NOTE));
    const manifest = note && readManifest(lake, note.slug, note.table);
    if (note && manifest?.commit === commit) finish(lake, manifest, note);
    else if (note?.dropped && !manifest) finishDrop(lake, note);
    remove(stagingDir(lake, commit));
  }
}

function finishDrop(lake: string, note: Note): void {
  for (const folderOf of [tableDir, originsDir, versionsDir]) remove(folderOf(lake, note));
  for (const id of note.attachments) remove(attachmentPath(lake, id));
}

function finish(lake: string, manifest: Manifest, note: Note): void {
  const dir = stagingDir(lake, manifest.commit);
  try {
    flushFolder(dirname(manifestPath(lake, manifest.slug, manifest.table)));
    placeStaged(lake, manifest, dir);
    for (const path of note.paths)
      removeWithEmptyFolders(partPath(lake, manifest, { path }), tableDir(lake, manifest));
    for (const id of note.attachments) remove(attachmentPath(lake, id));
    for (const id of note.parts)
      for (const pathOf of [originsPath, sparePath]) remove(pathOf(lake, manifest, { id }));
    shelveOutgoing(lake, manifest, join(dir, OUTGOING));
    remove(dir);
  } catch (cause) {
    throw new ProblemError(
      {
        code: 'commit-unfinished',
        message: `The new version of ${manifest.table} is safe, but could not be moved into place: ${(cause as Error).message}`,
        hint: "Close any program that has the table's files open, see that the disk has room, and run again.",
      },
      { cause },
    );
  }
}

function placeStaged(lake: string, manifest: Manifest, dir: string): void {
  const staged = new Set(namesIn(dir));
  // A part's own file goes last, since its absence from here says that the part is done.
  for (const part of manifest.parts.filter((one) => staged.has(dataName(one)))) {
    const file = join(dir, dataName(part));
    if (staged.has(originsName(part))) move(join(dir, originsName(part)), originsPath(lake, manifest, part));
    if (manifest.kind === 'stored') link(file, sparePath(lake, manifest, part));
    move(file, partPath(lake, manifest, part));
  }
  for (const attachment of Object.values(manifest.attachments).filter((one) => staged.has(dataName(one))))
    move(join(dir, dataName(attachment)), attachmentPath(lake, attachment.id));
}
