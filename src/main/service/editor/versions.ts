import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import writeFileAtomic from 'write-file-atomic';
import type { ConfigVersion } from '../../../shared/api/editor.ts';
import type { Connector } from '../../../shared/config/connector.ts';
import { literalSecrets } from '../../../shared/config/secrets.ts';
import { valueAt } from '../../../shared/json/value.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { namesIn } from '../../engine/lake/json-file.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { configPath, scratchPath } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';

const KEPT_VERSIONS = 200;

const folderOf = (lake: string, slug: string) => scratchPath(lake, 'configs', slug);
const pathOf = (lake: string, slug: string, id: string) => join(folderOf(lake, slug), `${id}.json`);

/** Newest first. A version's id is the time at which it was first seen, in milliseconds. */
export function listVersions(lake: string, slug: string): ConfigVersion[] {
  return namesIn(folderOf(lake, slug))
    .flatMap((name) => /^\d+(?=\.json$)/.exec(name) ?? [])
    .sort((a, b) => Number(b) - Number(a))
    .map((id) => ({ id, at: new Date(Number(id)).toISOString() }));
}

export function readVersion(lake: string, slug: string, id: string): string {
  if (listVersions(lake, slug).some((version) => version.id === id))
    return readFileSync(pathOf(lake, slug, id), 'utf8');
  throw new ProblemError({ code: 'not-found', message: 'That version is no longer kept.' });
}

/** Looks even in a text that is broken. A connector that cannot be judged counts as holding one. */
function holdsSecret(text: string): boolean {
  try {
    const imports = (valueAt(parse(text), '/imports') ?? []) as { connector: Connector }[];
    return imports.some(({ connector }) => literalSecrets(connector).length > 0);
  } catch {
    return true;
  }
}

/**
 * Keeps a pipeline's config as it is on disk, unless that is its newest version already.
 * A password that was written out by mistake must not outlive its correction, so such a text is passed over.
 */
export function keepVersion(lake: string, slug: string): void {
  try {
    const text = new TextDecoder().decode(readFileSync(configPath(lake, slug)));
    const versions = listVersions(lake, slug);
    const [newest] = versions;
    if (text === '' || (newest && readVersion(lake, slug, newest.id) === text) || holdsSecret(text)) return;
    mkdirSync(folderOf(lake, slug), { recursive: true });
    const id = Math.max(Date.now(), Number(newest?.id ?? 0) + 1);
    writeFileAtomic.sync(pathOf(lake, slug, String(id)), text, { fsync: false });
    for (const old of versions.slice(KEPT_VERSIONS - 1)) rmSync(pathOf(lake, slug, old.id), { force: true });
  } catch (error) {
    // A config that has just gone, or a disk that takes no more, is reported by the work that needs it.
    if (!(error instanceof Error && 'syscall' in error)) throw error;
  }
}

/** Keeps the edits that are made outside the app too, those from while it was closed included. */
export function keepVersions(context: ServiceContext): void {
  for (const slug of listPipelines(context.lake)) keepVersion(context.lake, slug);
  context.on('pipeline.changed', ({ slug }) => keepVersion(context.lake, slug));
}
