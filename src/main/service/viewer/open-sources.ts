import { randomUUID } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { ProblemError } from '../../../shared/problem.ts';
import type { RowSource } from '../../../shared/view.ts';
import type { Readable } from '../../engine/query/catalog.ts';
import { type FileSet, openFiles, tableFiles } from '../../engine/query/file-rowset.ts';
import { fileAsTable, readFileSet } from '../../engine/query/opened-file.ts';
import { queryError } from '../../engine/query/query-error.ts';
import type { OpenRowset } from '../../engine/query/rowset.ts';
import { runQuery } from '../../engine/query/run-query.ts';
import { SharedWork } from '../../engine/query/shared-work.ts';
import { Viewer } from '../../engine/query/view/viewer.ts';
import type { Manifest } from '../../engine/write/manifest.ts';
import { withSnapshot } from '../../engine/write/snapshot.ts';

const MOST_OPEN = 4;

/** Tarn runs all day, so what a look at a large table took is given back after this long unused. */
const IDLE_MS = 10 * 60_000;

interface OpenSource {
  viewer: Viewer;
  /** A query's result has none. */
  files?: FileSet;
  manifest?: Manifest;
}

/** The tables, files and query results that the user is looking at. A call names one, and it opens as needed. */
export class OpenSources {
  readonly #lake: string;
  readonly #viewers = new SharedWork<Viewer>(MOST_OPEN, ({ source }) => source.sandbox.close());
  readonly #files = new Map<string, { path: string; files: FileSet; opening: string }>();
  readonly #idle = setTimeout(() => void this.#viewers.clear(), IDLE_MS).unref();

  constructor(lake: string) {
    this.#lake = lake;
  }

  /** What queries may read besides the lake's tables. */
  get opened(): Readable[] {
    return [...this.#files].map(([name, { files }]) => fileAsTable(name, files));
  }

  /** Gives its name, which has a dot or a slash in it and so is never a table's. */
  async openFile(given: string, signal: AbortSignal): Promise<string> {
    const path = resolve(this.#lake, given);
    const files = await readFileSet(path, signal);
    const short = files.dir === path ? `${basename(path)}/` : basename(path);
    const holder = [...this.#files].find(([name]) => name.toLowerCase() === short.toLowerCase())?.[1];
    const name = /[./]/.test(short) && (holder?.path ?? path) === path ? short : path;
    this.#files.set(name, { path, files, opening: randomUUID() });
    return name;
  }

  async use<T>(source: RowSource, signal: AbortSignal, work: (open: OpenSource) => Promise<T>): Promise<T> {
    this.#idle.refresh();
    try {
      return await this.#use(source, signal, work);
    } catch (error) {
      throw queryError(error);
    }
  }

  close(): Promise<void> {
    clearTimeout(this.#idle);
    return this.#viewers.close();
  }

  #use<T>(source: RowSource, signal: AbortSignal, work: (open: OpenSource) => Promise<T>): Promise<T> {
    const lend = (key: string, open: (making: AbortSignal) => Promise<OpenRowset>, known = {}) =>
      this.#viewers.use(
        key,
        signal,
        async (making) => new Viewer(await open(making)),
        (viewer) => work({ viewer, ...known }),
      );

    if (source.kind === 'query') {
      const query = { ...source, opened: this.opened };
      return lend(JSON.stringify(source), (making) => runQuery(this.#lake, query, making));
    }
    if (source.kind === 'file') {
      const { files, opening } = this.#files.get(source.name) ?? notOpen(source.name);
      return lend(opening, (making) => openFiles(files, making), { files });
    }
    const isIt = ({ slug, table }: Pick<Manifest, 'slug' | 'table'>) =>
      slug === source.slug && table === source.table;
    const lendTable = async (manifests: Manifest[]) => {
      const manifest = manifests.find(isIt) ?? noRowsYet(source.table);
      const files = tableFiles(this.#lake, manifest);
      const key = `${manifest.slug} ${manifest.table} ${manifest.commit}`;
      return lend(key, (making) => openFiles(files, making), { files, manifest });
    };
    return withSnapshot(this.#lake, signal, lendTable, isIt);
  }
}

function notOpen(name: string): never {
  throw new ProblemError({ code: 'not-found', message: `${name} is not open.`, hint: 'Open it again.' });
}

function noRowsYet(table: string): never {
  throw new ProblemError({ code: 'not-found', message: `No run has written the table "${table}" yet.` });
}
