import { statSync } from 'node:fs';
import { join } from 'node:path';
import { type FileMark, markOf, type SourceFile } from '../../read/source-reader.ts';
import type { Manifest } from '../../write/manifest.ts';
import { formerPathsOfGrown } from './grown-files.ts';

/** A file as a promotion first met it. */
export interface Arrival extends FileMark {
  modifiedAt?: number;
  /** Noted for an append, which must know a file that has both grown and moved. */
  size?: number;
  /** Stays with the file when it is changed or renamed. */
  id: number;
  /** Higher for a file that came, or changed, later. */
  turn: number;
  /** The last run did not read it. */
  gone?: true;
}

/** By path. A file that is gone keeps its entry, so that it is known if it comes back. */
export type Arrivals = Record<string, Arrival>;

/** The raw files that mappings and promotions made some tables from. They arrive and grow like a source's own. */
export function filesBehind(tables: readonly Manifest[]): SourceFile[] {
  const states = tables.flatMap(
    ({ writers }) => Object.values(writers) as { files?: Record<string, Omit<SourceFile, 'path'>> }[],
  );
  return states.flatMap(({ files = {} }) =>
    Object.entries(files).map(([path, file]) => ({ path, ...markOf(file), modifiedAt: file.modifiedAt })),
  );
}

/** The files that the last run read, and that are not there now. */
export function filesLeft(known: Arrivals, files: readonly SourceFile[]): string[] {
  const present = new Set(files.map(({ path }) => path));
  return Object.keys(known).filter((path) => !known[path]!.gone && !present.has(path));
}

const hashOf = ({ fingerprint, hash }: FileMark) => hash ?? fingerprint;

/** A file that is only read in another way has not arrived again, so it must not win over later ones. */
function withPresentMarks(noted: Arrivals, files: readonly SourceFile[]): Arrivals {
  const known = { ...noted };
  for (const file of files) {
    const was = noted[file.path];
    if (was && (was.fingerprint === file.fingerprint || hashOf(was) === hashOf(file)))
      known[file.path] = { ...was, ...markOf(file) };
  }
  return known;
}

/** Adds the files that are new or changed since the last run, oldest first. */
export async function noteArrivals(
  lake: string,
  noted: Arrivals,
  files: readonly SourceFile[],
  withSizes: boolean,
): Promise<Arrivals> {
  const known = withPresentMarks(noted, files);
  const arrivals = { ...known };
  const present = new Map(files.map(({ path, fingerprint }) => [path, fingerprint]));
  // A file that was moved aside may have left its name to a new one.
  const absent = Map.groupBy(
    Object.keys(known).filter((path) => present.get(path) !== known[path]!.fingerprint),
    (path) => known[path]!.fingerprint,
  );
  let turn = Object.values(known).reduce((last, one) => Math.max(last, one.turn), 0);

  // Several tables that are read may have one file behind them.
  const distinct = [...new Map(files.map((file) => [file.path, file])).values()];
  const fresh = distinct
    .filter(({ path, fingerprint }) => known[path]?.fingerprint !== fingerprint)
    .map((file) => ({
      ...file,
      stats: statSync(join(lake, file.path), { throwIfNoEntry: false }) ?? {
        mtimeMs: 0,
        ctimeMs: 0,
        size: 0,
      },
    }))
    .sort((a, b) => a.stats.mtimeMs - b.stats.mtimeMs || a.stats.ctimeMs - b.stats.ctimeMs);
  const formerPaths = fresh.map(({ fingerprint }) => absent.get(fingerprint)?.pop());
  const grownFrom = await formerPathsOfGrown(
    lake,
    fresh.filter((_, index) => !formerPaths[index]).map(({ path }) => path),
    [...absent.values()].flat().flatMap((path) => {
      const { size, gone } = known[path]!;
      return size && !gone ? { path, hash: hashOf(known[path]!), size } : [];
    }),
  );
  const earlierOf = new Map(fresh.map(({ path }, index) => [path, formerPaths[index] ?? path]));
  // A file that had gone and is written again has been sent anew; one that is moved back keeps its time.
  const resent = distinct
    .flatMap(({ path, fingerprint, modifiedAt }) => {
      const was = known[earlierOf.get(path) ?? path];
      return was?.gone && was.fingerprint === fingerprint && was.modifiedAt !== modifiedAt
        ? { path, was, modifiedAt }
        : [];
    })
    .sort((a, b) => a.was.turn - b.was.turn)
    .map(({ path, was, modifiedAt }) => [path, { ...was, modifiedAt, turn: ++turn }] as const);
  for (const path of [...formerPaths, ...grownFrom.values()]) if (path) delete arrivals[path];
  fresh.forEach(({ path, modifiedAt, stats, ...file }, index) => {
    const formerPath = formerPaths[index];
    const grown = grownFrom.get(path);
    const earlier = grown ? known[grown] : arrivals[path];
    const size = withSizes ? stats.size : undefined;
    arrivals[path] = formerPath
      ? known[formerPath]!
      : { ...markOf(file), modifiedAt, size, turn: ++turn, id: earlier?.id ?? turn };
  });
  for (const [path, arrival] of resent) arrivals[path] = arrival;
  for (const [path, arrival] of Object.entries(arrivals))
    arrivals[path] = { ...arrival, gone: present.has(path) ? undefined : true };
  return arrivals;
}
