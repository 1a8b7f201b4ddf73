import type { Source } from '../../../shared/config/source.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { sourcePrefix } from '../compile/source-columns.ts';
import { READERS } from '../read/readers.ts';
import type { Listing, Loaded, Ranked, SourceFile, Stream } from '../read/source-reader.ts';
import type { RunContext } from './run-context.ts';
import { sampleOf } from './sample.ts';

/** A file written less long ago than this may still be growing. */
const STILL_MS = 2000;

/** How long until all of these files have been still for long enough. A time in the future is a wrong clock. */
export function timeUntilStill(files: readonly SourceFile[]): number {
  const waits = files.map(({ modifiedAt = 0 }) => modifiedAt + STILL_MS - Date.now());
  return Math.ceil(
    waits.reduce((longest, wait) => (wait > longest && wait <= STILL_MS + 100 ? wait : longest), 0),
  );
}

/** A file was written to while it was being read, so what was read may be torn. */
export class FileChanged extends Error {}

/** A query that read files on trust failed, and they must be loaded after all. */
export class Distrusted extends Error {}

export type RankedListing = Listing<Ranked<SourceFile>>;

const keyOf = ({ id }: Source, files: Ranked<SourceFile>[]) =>
  `${id} ${files.map(({ rank }) => rank).join()}`;

/** A run's view of its sources: each is listed once, and files that several mappings want are loaded once. */
export class Sources {
  readonly listings = new Map<Source, RankedListing>();
  readonly filesRead = new Set<string>();
  readonly distrusted = new Set<Source>();
  /** Set on a last attempt. A torn read is then let through, since its fingerprint is out of date at once. */
  tolerant = false;
  readonly #run: RunContext;
  readonly #loaded = new Map<string, Loaded>();

  constructor(run: RunContext) {
    this.#run = run;
  }

  async list(source: Source): Promise<RankedListing> {
    if (!this.listings.has(source)) {
      const listing = await (await READERS[source.format]()).list(source, this.#run);
      this.listings.set(source, {
        ...listing,
        files: (this.#run.preview ? sampleOf(source, listing.files, this.#run) : listing.files).map(
          (file, rank) => ({ ...file, rank }),
        ),
      });
    }
    return this.listings.get(source)!;
  }

  async load(source: Source, files: Ranked<SourceFile>[]): Promise<Loaded> {
    const key = keyOf(source, files);
    if (!this.#loaded.has(key)) {
      this.#announce(files);
      const reader = await READERS[source.format]();
      const [result] = await Promise.allSettled([reader.load(source, files, this.#run)]);
      this.checkCurrent(files);
      if (result.status === 'rejected') throw result.reason;
      this.#loaded.set(key, result.value);
    }
    const loaded = this.#loaded.get(key)!;
    return { ...loaded, held: new Map(loaded.held) };
  }

  /** After a failure, looks harder at what is loaded, and gives whether that held back more files. */
  async recheck(): Promise<boolean> {
    let found = false;
    for (const [key, { recheck, held }] of this.#loaded) {
      if (!recheck) continue;
      const loaded = await recheck();
      this.#loaded.set(key, loaded);
      found ||= loaded.held.size > held.size;
    }
    return found;
  }

  async stream(source: Source, files: Ranked<SourceFile>[]): Promise<Stream | undefined> {
    this.#announce(files);
    return (await READERS[source.format]()).stream?.(source, files, this.#run);
  }

  /** A query that reads the files on trust, unless they are loaded already or have let such a query down. */
  async numbered(source: Source, files: Ranked<SourceFile>[]): Promise<string | undefined> {
    if (this.#loaded.has(keyOf(source, files)) || this.distrusted.has(source)) return undefined;
    this.#announce(files);
    return (await READERS[source.format]()).numbered?.(source, files, this.#run);
  }

  checkCurrent(files: readonly SourceFile[]): void {
    if (!this.tolerant && files.some(({ isCurrent }) => isCurrent?.() === false)) throw new FileChanged();
  }

  #announce(files: readonly SourceFile[]): void {
    this.#run.progress({ stage: `Reading ${files.length === 1 ? files[0]!.path : `${files.length} files`}` });
  }

  forget(): void {
    this.listings.clear();
    this.#loaded.clear();
  }
}

/** Files that were `read` before and are only out of reach must not be taken for removed. */
export function checkInReach(source: Source, { missing, unreachable = [] }: Listing, read: string[]): void {
  if (missing && read.length > 0) {
    throw new ProblemError({
      code: 'source-missing',
      message: `The folder ${sourcePrefix(source)}/ of the source "${source.id}" is not there, so its tables were left as they are.`,
      hint: 'Connect its disk or correct `path_prefix`. To empty the tables, make an empty folder there.',
    });
  }
  const link = unreachable.find((one) => read.some((path) => `${path}/`.startsWith(`${one}/`)));
  if (link === undefined) return;
  throw new ProblemError({
    code: 'source-missing',
    message: `The link ${link} leads nowhere, so the tables of the source "${source.id}" were left as they are.`,
    hint: 'Connect its disk. To take its rows out of the tables, remove the link.',
  });
}
