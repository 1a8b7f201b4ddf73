import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { resolveInside } from '../engine/lake/paths.ts';

/** Files on their way in or out of the app, in a folder that only this user can read. */
export class TemporaryFiles {
  #root: string | undefined;

  /** A fresh path that ends in `name`. */
  pathFor(name: string): string {
    this.#root ??= mkdtempSync(join(tmpdir(), 'tarn-'));
    return resolveInside(mkdtempSync(join(this.#root, 'file-')), basename(name));
  }

  async clear(): Promise<void> {
    if (this.#root) await rm(this.#root, { recursive: true, force: true });
    this.#root = undefined;
  }
}
