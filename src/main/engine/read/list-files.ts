import { type BigIntStats, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import type { FileOptions, Source } from '../../../shared/config/source.ts';
import type { Problem } from '../../../shared/problem.ts';
import { sourcePrefix } from '../compile/source-columns.ts';
import { digest } from '../lake/digest.ts';
import { isMissing } from '../lake/json-file.ts';
import { resolveInside } from '../lake/paths.ts';
import type { RunContext } from '../run/run-context.ts';
import { Fingerprints, stampOf } from './fingerprints.ts';
import type { Listing, SourceFile } from './source-reader.ts';

/** Hidden files, office lock files, unfinished downloads, and what systems and data tools leave in folders. */
const IGNORED =
  /^[.]|^~\$|~$|\.(crdownload|download|part|partial|opdownload|tmp|swp|!ut)$|^(thumbs\.db|desktop\.ini|_success|__macosx)$/i;

export const isIgnoredName = (name: string) => IGNORED.test(name);

export const sourceFolder = (lake: string, source: Pick<Source, 'path_prefix'>) =>
  resolveInside(lake, sourcePrefix(source));

/** A file in a source's folder. Its `path` is relative to the lake. */
export interface RawFile extends SourceFile {
  /** The path under the source's prefix, which is its key in `files`. */
  name: string;
  absolutePath: string;
  hash: string;
  size: number;
  /** The source's `csv` options, and over them the file's own. */
  options: FileOptions;
}

export interface Entry {
  name: string;
  stats: BigIntStats;
}

/** UTF-16 puts the code points past U+FFFF before U+E000; moving the units about gives code point order. */
const sortable = (text: string) =>
  text.replaceAll(/[\ud800-\uffff]/g, (unit) =>
    String.fromCharCode(unit.charCodeAt(0) + (unit < '\ue000' ? 0x2000 : -0x800)),
  );

export const inIngestOrder = (paths: readonly string[]) =>
  paths.toSorted((a, b) => (sortable(a) < sortable(b) ? -1 : 1));

/** What Node makes of bytes in a name that are not UTF-8. It cannot open the file by that name. */
const GARBLED = '\uFFFD';

/**
 * The files under a folder in ingest order, or undefined when the folder is not there. `unreachable` gains the links
 * that lead nowhere and the names that cannot be opened.
 */
export function walk(folder: string, unreachable: string[] = []): Entry[] | undefined {
  const found: (Entry & { key: string })[] = [];
  const visit = (prefix: string, stats: BigIntStats, above: string[]) => {
    // Links are followed, but not round a circle.
    const identity = `${stats.dev}:${stats.ino}`;
    if (stats.ino !== 0n && above.includes(identity)) return;
    for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
      if (isIgnoredName(entry.name)) continue;
      const name = prefix + entry.name;
      const inner = statSync(`${folder}/${name}`, { bigint: true, throwIfNoEntry: false });
      if (!inner && (entry.isSymbolicLink() || name.includes(GARBLED))) unreachable.push(name);
      if (inner?.isDirectory()) visit(`${name}/`, inner, [...above, identity]);
      else if (inner?.isFile()) found.push({ name, stats: inner, key: sortable(name) });
    }
  };
  const root = statSync(folder, { bigint: true, throwIfNoEntry: false });
  if (!root?.isDirectory()) return undefined;
  visit('', root, []);
  return found.sort((a, b) => (a.key < b.key ? -1 : 1));
}

export const ownOptions = ({ files = {} }: Source, name: string) =>
  Object.hasOwn(files, name) ? files[name] : undefined;

const unreachableProblem = (file: string): Problem => ({
  code: 'unreadable-file',
  file,
  ...(file.includes(GARBLED)
    ? { message: 'The name is not valid UTF-8, so it cannot be opened.', hint: 'Rename it, or skip it.' }
    : { message: 'This link leads nowhere.', hint: 'Connect its disk, remove the link, or skip it.' }),
});

/** Lists a source's folder. `extensions` are in lower case, with their dots. */
export async function listFiles(
  source: Source,
  run: RunContext,
  extensions: readonly string[],
): Promise<Listing<RawFile>> {
  const prefix = sourcePrefix(source);
  const folder = sourceFolder(run.lake, source);
  const names: string[] = [];
  const entries = walk(folder, names);
  const unreachable = names
    .filter((name) => !ownOptions(source, name)?.skip)
    .map((name) => `${prefix}/${name}`);
  const fingerprints = new Fingerprints(run.lake, prefix);
  const files: RawFile[] = [];
  const problems = unreachable.map(unreachableProblem);

  for (const { name, stats } of entries ?? []) {
    const path = `${prefix}/${name}`;
    const own = ownOptions(source, name);
    if (own?.skip) continue;
    if (!extensions.includes(extname(name).toLowerCase())) {
      problems.push({
        code: 'unsupported-file',
        message: `The source "${source.id}" reads only ${extensions.join(', ')} files.`,
        hint: 'Save the file in that form, move it away, or skip it.',
        file: path,
      });
      continue;
    }
    const absolutePath = `${folder}/${name}`;
    let hash = fingerprints.recall(name, stats);
    // A preview reads only the start of a table, which is not worth hashing a whole file for.
    if (run.preview && source.format !== 'bank_statement') hash ??= stampOf(stats);
    if (hash === undefined) {
      try {
        hash = await fingerprints.compute(name, absolutePath, stats, run.signal);
      } catch (error) {
        run.signal.throwIfAborted();
        if (isMissing(error)) continue;
        // Loading it will fail in turn, and hold it back with the cause.
        hash = stampOf(stats);
      }
    }
    const options = { ...source.csv, ...own };
    const fingerprint = own ? digest([hash, own]) : hash;
    const isCurrent = () => {
      const now = statSync(absolutePath, { bigint: true, throwIfNoEntry: false });
      return now !== undefined && stampOf(now) === stampOf(stats);
    };
    files.push({
      path,
      name,
      absolutePath,
      hash,
      fingerprint,
      options,
      size: Number(stats.size),
      modifiedAt: Number(stats.mtimeMs),
      isCurrent,
    });
  }
  if (!run.preview) fingerprints.save();
  return { files, problems, missing: !entries, unreachable };
}
