import { listManifests } from '../write/manifest.ts';

/** For each raw file that a pipeline has read, by its lake path, the rows that it has in each table. */
export function fileStates(lake: string, slug: string): Map<string, { table: string; rows: number }[]> {
  const states = new Map<string, Map<string, number>>();
  const add = (path: string, table: string, rows: number) => {
    const tables = states.get(path) ?? new Map<string, number>();
    states.set(path, tables.set(table, (tables.get(table) ?? 0) + rows));
  };
  for (const { table, writers, parts } of listManifests(lake, slug)) {
    const read = new Set(
      Object.values(writers).flatMap((state) => Object.keys((state as { files?: object }).files ?? {})),
    );
    for (const path of read) add(path, table, 0);
    for (const { path, rows } of parts.flatMap(({ files }) => files))
      if (read.has(path)) add(path, table, rows);
  }
  return new Map(
    [...states].map(([path, tables]) => [path, [...tables].map(([table, rows]) => ({ table, rows }))]),
  );
}
