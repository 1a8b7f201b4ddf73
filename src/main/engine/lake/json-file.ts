import { isUtf8 } from 'node:buffer';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { ProblemError } from '../../../shared/problem.ts';

export const isMissing = (error: unknown) =>
  ['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '');

/** Reads a JSON file that Tarn wrote; undefined when there is none. */
export function readJson<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) as T;
  } catch (error) {
    if (isMissing(error)) return undefined;
    if (!(error instanceof SyntaxError)) throw error;
    const hint = 'Bring the file back from a backup.';
    throw new ProblemError(
      { code: 'damaged-record', message: `${path} is damaged.`, hint },
      { cause: error },
    );
  }
}

/** For a file that can be done without: one that is torn or damaged is as good as none. */
export function readJsonIfWhole<T>(path: string): T | undefined {
  try {
    return readJson<T>(path);
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

/** Replaces a JSON file whole or not at all. */
export function writeJson(path: string, value: unknown): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileAtomic.sync(path, JSON.stringify(value));
}

/** The names in a folder, sorted; none when the folder is not there. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    if (isMissing(error)) return [];
    throw error;
  }
}

/** A JSON file that a person edits. Read in another encoding, its accented patterns would silently match nothing. */
export function readUtf8(path: string): string {
  const bytes = readFileSync(path);
  if (!isUtf8(bytes)) throw new Error('it must be saved as UTF-8.');
  return new TextDecoder().decode(bytes);
}
