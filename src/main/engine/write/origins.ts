import { existsSync } from 'node:fs';
import { type Column, findColumn } from '../compile/data-type.ts';
import { columnList, inwardList } from '../compile/emit-plan.ts';
import { LINES_PER_FILE, ORIGIN } from '../compile/expr.ts';
import { quotePaths } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import type { Manifest, Part } from './manifest.ts';
import { emptySql, originsPath, partsScan, tableSql } from './table-files.ts';

/*
 * Outside readers must not see provenance, so each part has a twin file under `.tarn/` with the origin of each of
 * its rows, in the same order. The twins can be lost: a mapped table is then rebuilt, and the rows of a stored
 * table have no origin.
 */

export const splitOrigin = (origin: number) => ({
  rank: Math.floor(origin / LINES_PER_FILE),
  line: origin % LINES_PER_FILE,
});

/** The raw file and line that one row of a part came from. */
export async function rowOrigin(
  db: Duck,
  lake: string,
  manifest: Manifest,
  part: Part,
  row: number,
): Promise<{ file: string; line: number } | undefined> {
  const path = originsPath(lake, manifest, part);
  if (!existsSync(path)) return undefined;
  const [found] = await db.rows<{ origin: number | null }>(
    `SELECT origin::DOUBLE AS origin FROM read_parquet(${quotePaths([path])}) WHERE file_row_number = $1`,
    [row],
  );
  if (found?.origin == null) return undefined;
  const { rank, line } = splitOrigin(found.origin);
  const file = part.files.find((candidate) => candidate.rank === rank);
  return file && { file: file.path, line };
}

/**
 * A query for some parts' rows with their ORIGIN, in stored order. Files come and go, so the stored ranks are
 * translated by `rankOf`; a row of a file that has no rank gets a null origin.
 */
export function tracedSql(
  lake: string,
  manifest: Manifest,
  parts: readonly Part[],
  rankOf: (path: string) => number | undefined,
): string {
  if (parts.length === 0) return emptySql([...manifest.columns, ORIGIN]);
  const [traced, untraced] = [true, false].map((wanted) =>
    parts.filter((part) => existsSync(originsPath(lake, manifest, part)) === wanted),
  ) as [Part[], Part[]];
  const queries: string[] = [];
  if (untraced.length > 0) {
    queries.push(`SELECT *, NULL::BIGINT AS ${ORIGIN.name} FROM (${tableSql(lake, manifest, untraced)})`);
  }
  if (traced.length > 0) {
    queries.push(
      `SELECT ${columnList(manifest.columns)}, ${ORIGIN.name} FROM (${tableSql(lake, manifest, traced)})
       POSITIONAL JOIN (SELECT ${reranked(traced, rankOf)} AS ${ORIGIN.name} FROM ${twinsScan(lake, manifest, traced)})`,
    );
  }
  return queries.join(' UNION ALL ');
}

/**
 * The same for a whole table in no set order, with each row's `place` in stored order. All cores can share this
 * join, where a positional one keeps every later step on one. Gives nothing if the table does not allow it.
 */
export function placedSql(
  lake: string,
  manifest: Manifest,
  rankOf: (path: string) => number | undefined,
  place: Column,
): string | undefined {
  const { columns, parts } = manifest;
  const hidesOwn = ['file_index', 'file_row_number'].some((name) => findColumn(columns, name));
  if (hidesOwn || !parts.every((part) => existsSync(originsPath(lake, manifest, part)))) return undefined;
  const placed = `file_index::BIGINT * ${LINES_PER_FILE} + file_row_number AS ${place.name}`;
  return `FROM (SELECT ${inwardList(columns)}, ${placed} FROM ${partsScan(lake, manifest, parts)})
    LEFT JOIN (SELECT ${reranked(parts, rankOf)} AS ${ORIGIN.name}, ${placed} FROM ${twinsScan(lake, manifest, parts)})
    USING (${place.name})`;
}

const twinsScan = (lake: string, manifest: Manifest, parts: readonly Part[]) =>
  `read_parquet(${quotePaths(parts.map((part) => originsPath(lake, manifest, part)))}, hive_partitioning = false)`;

/** Looks up how far a row's file has moved, in one list that has a stretch for each part. */
function reranked(parts: readonly Part[], rankOf: (path: string) => number | undefined): string {
  const shifts: (number | null)[] = [];
  const starts = parts.map(({ files }) => {
    const start = shifts.length - (files[0]?.rank ?? 0);
    for (const { rank, path } of files) {
      const now = rankOf(path);
      shifts[start + rank] = now === undefined ? null : now - rank;
    }
    return start + 1;
  });
  if (shifts.every((shift) => shift === 0)) return 'origin';
  const list = (values: unknown[]) => `('${JSON.stringify(values)}'::BIGINT[])`;
  return `origin + ${list(shifts)}[${list(starts)}[file_index::BIGINT + 1] + (origin >> 32)] * ${LINES_PER_FILE}`;
}
