import { randomUUID } from 'node:crypto';
import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  renameSync,
  rmdirSync,
  rmSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { namesIn } from '../lake/json-file.ts';
import { stagingDir } from './table-files.ts';

/* What commits do to files. */

const BUSY_TRIES = 10;
const BUSY_PAUSE_MS = 50;

/** Windows refuses to move a file that is open, and a virus scanner opens every new one for a moment. */
function patiently(step: () => void, tries = BUSY_TRIES): void {
  try {
    step();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (tries === 1 || (code !== 'EBUSY' && code !== 'EPERM')) throw error;
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, BUSY_PAUSE_MS);
    patiently(step, tries - 1);
  }
}

export const remove = (path: string) => patiently(() => rmSync(path, { recursive: true, force: true }));

/** Replaces whatever file is at `to`, at once. */
export function move(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  patiently(() => renameSync(from, to));
}

/** A fresh path from which to `move` a file. The next holder of the write lock clears what a kill leaves there. */
export function stagedPath(lake: string): string {
  mkdirSync(stagingDir(lake), { recursive: true });
  return stagingDir(lake, randomUUID());
}

/** Gives a file a second name, and says whether it could: not every file system has hard links. */
export function link(from: string, to: string): boolean {
  try {
    linkSync(from, to);
    return true;
  } catch {
    return false;
  }
}

/** Links a file where that is possible and copies it elsewhere. One that is not there is passed over. */
export function duplicate(from: string, to: string): void {
  if (existsSync(from) && !link(from, to)) copyFileSync(from, to);
}

/** Makes a folder's list of names outlast a power cut. Windows and some network drives have no such call. */
export function flushFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const descriptor = openSync(folder, 'r');
  try {
    fsyncSync(descriptor);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'EINVAL' && code !== 'ENOTSUP') throw error;
  } finally {
    closeSync(descriptor);
  }
}

export function removeWithEmptyFolders(path: string, root: string): void {
  remove(path);
  for (
    let folder = dirname(path);
    folder !== root && namesIn(folder).length === 0;
    folder = dirname(folder)
  ) {
    if (existsSync(folder)) rmdirSync(folder);
  }
}
