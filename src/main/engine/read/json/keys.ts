import type { SourceColumn } from '../../../../shared/config/column.ts';
import { jsonPointer, type Problem } from '../../../../shared/problem.ts';
import { ORIGIN } from '../../compile/expr.ts';
import { quoteColumn, quoteText } from '../../compile/quote.ts';
import type { RunContext } from '../../run/run-context.ts';
import { splitOrigin } from '../../write/origins.ts';
import { headerKey } from '../csv/layout.ts';
import { shown } from '../hold.ts';

/* Where a schema's columns stand in JSON records. `records` is a query in parentheses for `record` and ORIGIN. */

/** Holds back the file of a rank, unless it is held already. */
export type Hold = (rank: number, problem: Problem) => void;

/** For each file, the keys that any of its records has. */
type TopKeys = { rank: number; keys: string[] }[];

const RANK = `(${ORIGIN.name} >> 32)::INTEGER`;

/** `$.customer.tags[0]` or `customer.tags.0`; a column with no path is a key of the record. */
const keysOf = ({ name, path }: SourceColumn) =>
  path
    ? path
        .replace(/^\$\.?/, '')
        .split(/[.[\]]+/)
        .filter(Boolean)
    : [name];

const lacking = ({ name }: SourceColumn, key: string): Problem => ({
  code: 'missing-column',
  message: `No record of the file has the key ${shown(key)}.`,
  hint: 'If the key may be absent from a whole file, give its column `"nullable": true`.',
  column: name,
});

export async function holdNonObjects({ db }: RunContext, records: string, hold: Hold): Promise<void> {
  const strays = await db.rows<{ origin: number; value: string | null }>(
    `SELECT min(${ORIGIN.name})::DOUBLE AS origin, arg_min_null(record, ${ORIGIN.name}) AS "value" FROM ${records}
     WHERE starts_with(record, '{') IS NOT TRUE GROUP BY ${RANK}`,
  );
  for (const { origin, value } of strays) {
    const { rank, line } = splitOrigin(origin);
    hold(rank, {
      code: 'malformed-row',
      message: `${shown(value ?? 'null')} is not a JSON object.`,
      hint: 'Each record must be an object, such as {"id": 1}. Mend the file, or skip it.',
      line,
    });
  }
}

export const topKeys = ({ db }: RunContext, records: string): Promise<TopKeys> =>
  db.rows(
    `SELECT "rank", list(key ORDER BY key) AS keys
     FROM (SELECT DISTINCT ${RANK} AS "rank", unnest(list_append(json_keys(record), '')) AS key FROM ${records}) GROUP BY 1`,
  );

/** A column's path in each spelling that the files have for its first key, the schema's own spelling first. */
export function pathsTo(wanted: SourceColumn, found: TopKeys, hold?: Hold): string[][] {
  const [top = '', ...inner] = keysOf(wanted);
  const spellings = found.flatMap(({ rank, keys }) => {
    const same = keys.filter((key) => headerKey(key) === headerKey(top));
    if (same.length === 0 && !wanted.nullable) hold?.(rank, lacking(wanted, top));
    return same;
  });
  return [...new Set(spellings)]
    .sort((a, b) => Number(b === top) - Number(a === top) || (a < b ? -1 : 1))
    .map((key) => [key, ...inner]);
}

/**
 * Holds back a file whose records have an object on a column's path, but never its next key: a mistyped path
 * would otherwise give nulls alone. `values` is the DuckDB table of what the paths gave.
 */
export async function holdLackingPath(
  { db }: RunContext,
  records: string,
  values: string,
  wanted: SourceColumn,
  found: TopKeys,
  hold: Hold,
): Promise<void> {
  const paths = pathsTo(wanted, found);
  const keys = keysOf(wanted);
  if (wanted.nullable || paths.length === 0 || keys.length < 2) return;
  const empty = await db.rows<{ rank: number }>(
    `SELECT ${RANK} AS "rank" FROM ${values} GROUP BY 1 HAVING count(${quoteColumn(wanted.name)}) = 0`,
  );
  const ever = (depth: number, test: string) =>
    `bool_or(${paths.map((path) => `json_type(record, ${quoteText(jsonPointer(...path.slice(0, depth)))}) ${test}`).join(' OR ')})`;
  for (let depth = 1; depth < keys.length && empty.length > 0; depth++) {
    const stuck = await db.rows<{ rank: number }>(
      `SELECT ${RANK} AS "rank" FROM ${records} WHERE ${RANK} IN (${empty.map(({ rank }) => rank).join(', ')})
       GROUP BY 1 HAVING ${ever(depth, "= 'OBJECT'")} AND NOT ${ever(depth + 1, 'IS NOT NULL')}`,
    );
    for (const { rank } of stuck) hold(rank, lacking(wanted, keys.slice(0, depth + 1).join('.')));
  }
}
