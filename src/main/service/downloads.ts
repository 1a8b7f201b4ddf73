import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { Download } from '../../shared/api/contract.ts';
import { ProblemError } from '../../shared/problem.ts';
import { TemporaryFiles } from './temporary-files.ts';

/** Files made for the user to keep. The renderer knows them by id, so it can ask for no other path. */
export class Downloads {
  readonly #files = new TemporaryFiles();
  readonly #ready = new Map<string, { name: string; path: string }>();

  /** `name` is the one proposed to the user; `write` makes the file at the path that it is given. */
  async create(name: string, write: (path: string) => unknown): Promise<Download> {
    const id = randomUUID();
    const path = this.#files.pathFor(name);
    await write(path);
    this.#ready.set(id, { name, path });
    return { id, name };
  }

  /** Lends a download to `deliver`, once, and then removes it. */
  async take(id: string, deliver: (file: { name: string; path: string }) => Promise<void>): Promise<void> {
    const file = this.#ready.get(id);
    if (!file) throw new ProblemError({ code: 'not-found', message: 'That download is no longer there.' });
    this.#ready.delete(id);
    try {
      await deliver(file);
    } finally {
      await rm(file.path, { force: true });
    }
  }

  clear(): Promise<void> {
    this.#ready.clear();
    return this.#files.clear();
  }
}
