import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonIfWhole } from '../lake/json-file.ts';
import { duplicate, move, remove } from './file-steps.ts';
import { type Attachment, type Manifest, manifestPath, type Part } from './manifest.ts';
import {
  attachmentPath,
  dataName,
  originsName,
  originsPath,
  partPath,
  type TableName,
  versionsDir,
} from './table-files.ts';

/*
 * An earlier version is a folder under `.tarn/versions/` with its manifest and the files that the next version
 * lost. Its other files are those of a later version, so nothing is held twice.
 */

/** The current version included. */
const KEPT_VERSIONS = 10;

const MANIFEST = 'manifest.json';

export const versionDir = (lake: string, name: TableName, version: number) =>
  join(versionsDir(lake, name), String(version));

/** The manifest of the version that left last, which tells what the oldest one changed. */
const expiredPath = (lake: string, name: TableName) => join(versionsDir(lake, name), 'expired.json');

/** Fills `outgoing` with what a version is about to lose. */
export function keepOutgoing(
  lake: string,
  manifest: Manifest,
  parts: readonly Part[],
  attachments: readonly Attachment[],
  outgoing: string,
): void {
  mkdirSync(outgoing, { recursive: true });
  duplicate(manifestPath(lake, manifest.slug, manifest.table), join(outgoing, MANIFEST));
  for (const part of parts) {
    duplicate(partPath(lake, manifest, part), join(outgoing, dataName(part)));
    duplicate(originsPath(lake, manifest, part), join(outgoing, originsName(part)));
  }
  for (const attachment of attachments)
    duplicate(attachmentPath(lake, attachment.id), join(outgoing, dataName(attachment)));
}

/** Makes `outgoing` the version before `current`, and lets the oldest go. It can be repeated. */
export function shelveOutgoing(lake: string, current: Manifest, outgoing: string): void {
  // Versions that are there already belong to a table of the same name that is gone.
  if (current.version === 1) remove(versionsDir(lake, current));
  if (existsSync(outgoing)) {
    remove(versionDir(lake, current, current.version - 1));
    move(outgoing, versionDir(lake, current, current.version - 1));
  }
  const expired = versionDir(lake, current, current.version - KEPT_VERSIONS);
  if (existsSync(join(expired, MANIFEST))) move(join(expired, MANIFEST), expiredPath(lake, current));
  remove(expired);
}

/** The manifests of the versions that are kept, newest first, and that of the one before them if it is known. */
export function keptVersions(lake: string, current: Manifest): { kept: Manifest[]; expired?: Manifest } {
  const read = (path: string, version: number) => {
    const manifest = readJsonIfWhole<Manifest>(path);
    return manifest?.version === version ? { ...manifest, slug: current.slug } : undefined;
  };
  const kept = [current];
  for (let version = current.version - 1; ; version--) {
    const manifest = read(join(versionDir(lake, current, version), MANIFEST), version);
    if (!manifest) return { kept, expired: read(expiredPath(lake, current), version) };
    kept.push(manifest);
  }
}
