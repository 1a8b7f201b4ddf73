import type { Column } from '../../compile/data-type.ts';
import { columnList } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import type { Duck } from '../../duck.ts';
import { inIngestOrder } from '../../read/list-files.ts';
import type { SourceFile } from '../../read/source-reader.ts';
import type { Part } from '../../write/manifest.ts';
import { partitionId } from '../../write/partition-folders.ts';
import type { MappingState } from './state.ts';

/* A row that dedup dropped comes back when the row that was kept goes. These find the files to read again for that. */

type Known = MappingState['files'];

/** For duplicates that share a partition: whether a file lost rows in one that a `gone` file had rows in. */
export function lostBeside(gone: Set<string>, known: Known, parts: Part[]) {
  const vacated = parts.filter(({ files }) => files.some(({ path }) => gone.has(path)));
  const stored = new Map(
    vacated.map(({ values, files }) => [
      partitionId(values),
      new Map(files.map(({ path, rows }) => [path, rows])),
    ]),
  );
  return ({ path }: SourceFile) =>
    Object.entries(known[path]!.rows).some(
      ([partition, rows]) => stored.has(partition) && rows > (stored.get(partition)!.get(path) ?? 0),
    );
}

/** For duplicates in any partition: whether a `gone` file stands among those that a file lost rows to. */
export function lostTo(gone: Set<string>, known: Known) {
  let going = 0;
  const goneBefore = new Map(
    inIngestOrder(Object.keys(known)).map((path) => [path, gone.has(path) ? going++ : going]),
  );
  return ({ path }: SourceFile) => {
    const [first, last] = known[path]!.lostTo ?? [path, path];
    return gone.has(last) || goneBefore.get(first) !== goneBefore.get(last);
  };
}

/** The ranks of a file that loses rows, and of the first and the last file that it loses them to. */
export type Loss = [loser: number, first: number, last: number];

/** Reads a DuckDB table of the dedup keys and ORIGIN. */
export async function lossesAmong(db: Duck, table: string, keys: Column[]): Promise<Loss[]> {
  const rank = `(${ORIGIN.name} >> 32)::INTEGER`;
  const found = await db.rows<{ loss: Loss }>(
    `SELECT [loser, min(winner), max(winner)] AS loss
     FROM (SELECT ${rank}, min(${rank}) OVER (PARTITION BY ${columnList(keys)}) FROM ${table}) AS pairs(loser, winner)
     WHERE winner <> loser GROUP BY loser`,
  );
  return found.map(({ loss }) => loss);
}

/** Adds to what the files had lost before, except for those that were read `anew`. `listed` are all, by rank. */
export function noteLosses(
  { files }: MappingState,
  losses: readonly Loss[],
  anew: readonly SourceFile[],
  listed: readonly SourceFile[],
): void {
  for (const { path } of anew) files[path] = { ...files[path]!, lostTo: undefined };
  for (const loss of losses) {
    const [loser, ...winners] = loss.map((rank) => listed[rank]!.path) as [string, string, string];
    const all = inIngestOrder([...winners, ...(files[loser]!.lostTo ?? [])]);
    files[loser] = { ...files[loser]!, lostTo: [all[0]!, all.at(-1)!] };
  }
}
