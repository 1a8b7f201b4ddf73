import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { inFetchOrder } from '../../../connectors/fetch-log.ts';
import { INT64 } from '../../compile/data-type.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { type Relation, scan } from '../../compile/plan.ts';
import { inIngestOrder } from '../../read/list-files.ts';
import type { Manifest, Part } from '../../write/manifest.ts';
import { placedSql, tracedSql } from '../../write/origins.ts';

const PLACE = { name: `${HIDDEN_PREFIX}stored`, type: INT64 };

const pathsBehind = (parts: readonly Part[]) =>
  inIngestOrder([...new Set(parts.flatMap(({ files }) => files.map(({ path }) => path)))]);

/** The raw files behind everything that one promotion or import reads, each with a rank of its own. */
export class OriginFiles {
  readonly paths: string[] = [];

  /** Gives ranks to more files, and returns the first. */
  add(paths: readonly string[]): number {
    const first = this.paths.length;
    for (const path of paths) this.paths.push(path);
    return first;
  }

  #rank(paths: readonly string[]): (path: string) => number | undefined {
    const first = this.add(paths);
    const ranks = new Map(paths.map((path, index) => [path, first + index]));
    return (path) => ranks.get(path);
  }

  /** A query for some parts' rows with ORIGIN, in stored order. */
  traced(lake: string, manifest: Manifest, parts: readonly Part[]): string {
    return tracedSql(lake, manifest, parts, this.#rank(pathsBehind(parts)));
  }

  /** A whole table, in the ingest order of the rows behind it. A `large` one is read on all cores. */
  table(lake: string, manifest: Manifest, large: boolean): Relation {
    const { columns, parts, kind, writers } = manifest;
    const rankOf = this.#rank(inFetchOrder(lake, pathsBehind(parts)));
    const placed = large ? placedSql(lake, manifest, rankOf, PLACE) : undefined;
    const sql = placed ?? tracedSql(lake, manifest, parts, rankOf);
    if (kind === 'mapped' && Object.keys(writers).length === 1) return scan(columns, sql);
    const states = Object.values(writers) as { volatile?: string[] }[];
    // Here several rows can have one origin.
    return {
      kind: 'scan',
      sql: placed ?? `SELECT *, row_number() OVER () AS ${PLACE.name} FROM (${sql})`,
      columns,
      hidden: [ORIGIN, PLACE],
      order: [ORIGIN, PLACE],
      volatile: states.flatMap((state) => state.volatile ?? []),
    };
  }
}
