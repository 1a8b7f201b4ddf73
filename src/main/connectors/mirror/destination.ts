import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import { lakePath, OWN_FOLDERS, resolveInside } from '../../engine/lake/paths.ts';

export const SETTINGS_FILE = 'mirror.json';

/** What a bucket must never supply: Tarn's own folders, and configs, which say where to connect. */
const RESERVED = new RegExp(
  `^(${OWN_FOLDERS.map((name) => RegExp.escape(name)).join('|')})(/|$)|^${RegExp.escape(SETTINGS_FILE)}$|^pipelines/[^/]+/pipeline\\.json$`,
  'i',
);

/** Windows drops a name's last dots and spaces, and gives other meanings to the rest. */
const NOT_A_NAME = process.platform === 'win32' ? /^$|[. ]$|[\\<>:"|?*\p{Cc}]|~\d/u : /^\.{0,2}$|[\\\p{Cc}]/u;

export function mirrorFolder(lake: string, folder: string): string {
  const path = resolveInside(lake, folder);
  if (!RESERVED.test(lakePath(lake, path))) return path;
  throw new ProblemError({
    code: 'config-mirror',
    message: `The mirror cannot pull into "${folder}", which Tarn writes itself.`,
  });
}

/** Where an object belongs, by the part of its key after the prefix. `checked` remembers folders known to be real. */
export function destinationOf(lake: string, folder: string, rest: string, checked: Set<string>): string {
  const refuse = (why: string) =>
    new ProblemError({
      code: 'unsafe-path',
      message: `The object "${rest}" was left in the bucket: ${why}.`,
    });
  const names = rest.split('/');
  if (names.some((name) => NOT_A_NAME.test(name)))
    throw refuse("its key is not a path inside the mirror's folder");
  let path = folder;
  for (const name of names.slice(0, -1)) {
    path = join(path, name);
    if (checked.has(path)) continue;
    if (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink())
      throw refuse('its way leads through a link');
    checked.add(path);
  }
  path = join(path, names.at(-1)!);
  if (RESERVED.test(lakePath(lake, path))) throw refuse("it would be one of Tarn's own files");
  return path;
}
