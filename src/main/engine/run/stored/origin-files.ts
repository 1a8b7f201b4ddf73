import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { INT64 } from '../../compile/data-type.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { type Relation, scan } from '../../compile/plan.ts';
import { inIngestOrder } from '../../read/list-files.ts';
import type { Manifest, Part } from '../../write/manifest.ts';
import { tracedSql } from '../../write/origins.ts';

const PLACE = { name: `${HIDDEN_PREFIX}stored`, type: INT64 };

/** The raw files behind everything that one promotion or import reads, each with a rank of its own. */
export class OriginFiles {
  readonly paths: string[] = [];

  /** Gives ranks to more files, and returns the first. */
  add(paths: readonly string[]): number {
    const first = this.paths.length;
    for (const path of paths) this.paths.push(path);
    return first;
  }

  /** A query for some parts' rows with ORIGIN, in stored order. */
  traced(lake: string, manifest: Manifest, parts: readonly Part[] = manifest.parts): string {
    const paths = inIngestOrder([...new Set(parts.flatMap(({ files }) => files.map(({ path }) => path)))]);
    const first = this.add(paths);
    const ranks = new Map(paths.map((path, index) => [path, first + index]));
    return tracedSql(lake, manifest, parts, (path) => ranks.get(path));
  }

  /** A whole table, in the ingest order of the rows behind it. */
  table(lake: string, manifest: Manifest): Relation {
    const sql = this.traced(lake, manifest);
    if (manifest.kind === 'mapped' && Object.keys(manifest.writers).length === 1)
      return scan(manifest.columns, sql);
    // Here several rows can have one origin.
    const numbered = `SELECT *, row_number() OVER () AS ${PLACE.name} FROM (${sql})`;
    const states = Object.values(manifest.writers) as { volatile?: string[] }[];
    const volatile = states.flatMap((state) => state.volatile ?? []);
    return {
      kind: 'scan',
      sql: numbered,
      columns: manifest.columns,
      hidden: [ORIGIN, PLACE],
      order: [ORIGIN, PLACE],
      volatile,
    };
  }
}
