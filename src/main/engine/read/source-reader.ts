import type { Source } from '../../../shared/config/source.ts';
import type { Problem } from '../../../shared/problem.ts';
import type { RunContext } from '../run/run-context.ts';

export interface SourceFile {
  /** Unique within its source: rows' origins and problems name the file by it. */
  path: string;
  /** Changes whenever the rows that the file gives may have changed, and only then. */
  fingerprint: string;
  /** Of its content alone, where the fingerprint may also cover how it is read. */
  hash?: string;
  /** When it was last written, in milliseconds since 1970; left out for a file that cannot be growing. */
  modifiedAt?: number;
  /** Whether it is still as it was listed; left out for a file that cannot change. */
  isCurrent?: () => boolean;
}

/** What is stored of a file to know it again. */
export type FileMark = Pick<SourceFile, 'fingerprint' | 'hash'>;

export const markOf = ({ fingerprint, hash }: FileMark): FileMark => ({
  fingerprint,
  hash: hash === fingerprint ? undefined : hash,
});

/** `rank` is the file's place in ingest order among all the files of its source. */
export type Ranked<File> = File & { rank: number };

export interface Listing<File extends SourceFile = SourceFile> {
  /** In ingest order. */
  files: File[];
  /** Files that the source cannot take. Each keeps the run at `attention`. */
  problems: Problem[];
  /** The source's folder is not there, which is different from its being empty. */
  missing?: boolean;
  /** Paths in it that lead nowhere, such as a link to a disk that is unplugged. */
  unreachable?: string[];
}

export interface Loaded {
  /** A query for the source's columns and ORIGIN, in ingest order, with no row of a held-back file. */
  sql: string;
  /** Why a file is held back, by its path. */
  held: Map<string, Problem>;
  /** Rows that the reader left out because another file has them, by path. They count as `rows_deduped`. */
  duplicates?: Map<string, number>;
  /** Loads again with checks too slow for every run, to find a damaged file once `sql` may have met one. */
  recheck?: () => Promise<Loaded>;
}

/**
 * A query that reads the files themselves, on trust. It cannot number its rows, so its ORIGIN is each row's origin
 * less its place in the whole query. The trust was justified if each such value comes as often as `expected` says.
 */
export interface Stream {
  sql: string;
  expected: Map<number, number>;
  /** A query for each file by itself, with its first row's origin, and one for the first and last row of every file. */
  byFile(): { files: { sql: string; origin: number; rows: number }[]; ends: string };
}

/** One format of source. The engine lists it on every run, and loads only the files that it needs. */
export interface SourceReader<File extends SourceFile = SourceFile> {
  list(source: Source, run: RunContext): Promise<Listing<File>>;
  load(source: Source, files: Ranked<File>[], run: RunContext): Promise<Loaded>;
  /** For files that look regular, saves `load`'s copy of their rows. */
  stream?(source: Source, files: Ranked<File>[], run: RunContext): Promise<Stream | undefined>;
  /** The same for a query with true origins, in no set order. It fails by itself if the files are not as they looked. */
  numbered?(source: Source, files: Ranked<File>[], run: RunContext): Promise<string | undefined>;
}
