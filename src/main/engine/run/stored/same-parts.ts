import { columnList } from '../../compile/emit-plan.ts';
import { type Part, rowCount } from '../../write/manifest.ts';
import { partitionId } from '../../write/partition-folders.ts';
import { keyColumns, partitionValuesSql, type Share } from '../../write/shares.ts';
import { contentHash, type Meeting, type Merging } from './modes.ts';

/** Fewer rows than this are paired off as quickly as they are compared. */
const FEWEST_ROWS = 5000;

interface Comparison extends Omit<Meeting, 'old'> {
  /** Of the incoming rows. */
  shares: Share[];
  /** A query for the rows of some stored parts. */
  stored: (parts: Part[]) => string;
}

async function sameParts({ db, shape, incoming, compared, shares, stored }: Comparison, parts: Part[]) {
  const byPartition = Map.groupBy(shares, ({ values }) => partitionId(values));
  const likely = parts.filter(
    (part) => rowCount(byPartition.get(partitionId(part.values)) ?? []) === part.rows,
  );
  if (rowCount(likely) < FEWEST_ROWS) return [];
  const sums = (from: string) =>
    `SELECT ${partitionValuesSql(shape)} AS "values", sum(${contentHash(compared)}) FROM (${from})
     GROUP BY ${columnList(keyColumns(shape)) || '()'}`;
  const found = await db.rows<Pick<Part, 'values'>>(
    `SELECT "values" FROM (${sums(stored(likely))} INTERSECT ${sums(`FROM ${incoming}`)})`,
  );
  const same = new Set(found.map(({ values }) => partitionId(values)));
  return likely.filter(({ values }) => same.has(partitionId(values)));
}

/** Whether merging into the other parts leaves these alone, and merging their rows again leaves the others alone. */
async function standApart({ db, shape, stored }: Comparison, same: Part[], others: Part[], merging: Merging) {
  const { keys, updated } = merging;
  const free = keyColumns(shape).filter((key) => !keys.includes(key));
  if (free.length === 0) return true;
  // Changing only some of a row's partition keys could move it anywhere.
  if (new Set(free.map((key) => updated.includes(key))).size > 1) return false;
  // A table that a merge took over may have a key twice.
  const twice = `FROM (${stored(same)}) SEMI JOIN (${stored(others)}) USING (${columnList(keys)})`;
  return (await db.run(`SELECT count(*) ${twice}`)) === 0;
}

/**
 * Gives the parts that the incoming rows only repeat, as most do after a small change to a large source, and deletes
 * those rows. A sum of hashes finds such a part at a fraction of the cost of pairing its rows off.
 */
export async function setSameAside(
  comparison: Comparison,
  parts: Part[],
  merging?: Merging,
): Promise<Set<Part>> {
  const { db, shape, incoming } = comparison;
  const same = new Set(await sameParts(comparison, parts));
  const others = parts.filter((part) => !same.has(part));
  if (same.size === 0 || (merging && !(await standApart(comparison, [...same], others, merging))))
    return new Set();
  const partitions = JSON.stringify([...same].map(({ values }) => values));
  await db.run(
    `DELETE FROM ${incoming} WHERE ${partitionValuesSql(shape)} IN (SELECT unnest(from_json($1, '[["VARCHAR"]]')))`,
    [partitions],
  );
  return same;
}
