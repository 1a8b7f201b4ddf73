import type { CsvOptions } from '../../../../shared/config/source.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { BOOL, type Column, INT32, INT64, STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import {
  call,
  coalesce,
  column,
  type Expr,
  isNull,
  keepOrigin,
  ORIGIN,
  RANK,
  text,
  when,
} from '../../compile/expr.ts';
import { keep } from '../../compile/plan.ts';
import type { Duck } from '../../duck.ts';
import { splitOrigin } from '../../write/origins.ts';

/** A file whose way of writing numbers and dates is to be found. */
export interface Speller {
  path: string;
  rank: number;
  options: CsvOptions;
  /** Its format has a decimal point unless its values show otherwise. */
  standard: boolean;
}

/** Columns of text, with ORIGIN, that are to be read as their declared types. */
export interface Spelled {
  db: Duck;
  /** A query in parentheses. */
  from: string;
  /** A column's text without its outer spaces; null where nothing is left. */
  textOf: (column: Column) => Expr;
  files: Speller[];
  /** Gains the files that can be read in two ways. */
  held: Map<string, Problem>;
}

/** A kind of value that is written in two ways, which some values fit both of. */
export interface Spellings {
  /** The two ways, by the names that `read` takes. */
  ways: [string, string];
  /** The way that the config has fixed for a file. */
  fixed(options: CsvOptions): string | undefined;
  /** The part of a text that may say which way it is written, or null. Equal parts are weighed once. */
  telling(value: Expr): Expr;
  /** Whether a text says nothing, fits both ways with different results, fits the first, fits the second. */
  tests(value: Expr): [silent: Expr, both: Expr, first: Expr, second: Expr];
  /** The way for a file whose values all fit both, where custom leaves no real doubt. */
  customary(file: Speller, column: Column, value: string): string | undefined;
  ambiguity(value: string): Pick<Problem, 'code' | 'message' | 'hint'>;
  /** Reads the commonest spellings of a way, much faster than `read`, which gets only what this leaves. */
  readQuickly(value: Expr, way: string, column: Column): Expr;
  read(value: Expr, way: string, column: Column): Expr;
}

/** What one file's values in one column say. */
interface Evidence {
  rank: number;
  votes: [number, number];
  doubt: { origin: number; value: string } | null;
}

async function evidenceOf(
  { db, from, textOf }: Spelled,
  spellings: Spellings,
  of: Column,
): Promise<Map<number, Evidence>> {
  const spelled = { name: 'spelled', type: STRING };
  const texts = emitSelect([{ name: spelled.name, expr: spellings.telling(textOf(of)) }, keepOrigin], from);
  const distinct = `(SELECT spelled, min(${ORIGIN.name}) AS origin, count(*) AS "rows" FROM (${texts})
    GROUP BY spelled, ${ORIGIN.name} >> 32)`;
  const verdict = call(
    INT32,
    'CASE WHEN #0 THEN 0 WHEN #1 THEN 3 WHEN #2 THEN 1 WHEN #3 THEN 2 END',
    ...spellings.tests(column(spelled)),
  );
  const carried = [spelled, { name: 'origin', type: INT64 }, { name: 'rows', type: INT64 }].map(keep);
  // A WHERE would be moved ahead of the grouping, and so test every row.
  const rows = await db.rows<Evidence>(
    `SELECT (origin >> 32)::INTEGER AS "rank", [sum(if(verdict = 1, "rows", 0)), sum(if(verdict = 2, "rows", 0))]::DOUBLE[] AS votes,
       min({'origin': origin::DOUBLE, 'value': spelled}) FILTER (verdict = 3) AS doubt
     FROM (${emitSelect([{ name: 'verdict', expr: verdict }, ...carried], distinct)}) GROUP BY 1 HAVING max(verdict) > 0`,
  );
  return new Map(rows.map((row) => [row.rank, row]));
}

/** A column's own values decide; where they all fit both ways, the file's other columns do, if they agree. */
function settle(
  { ways }: Spellings,
  own: Evidence | undefined,
  all: (Evidence | undefined)[],
): string | undefined {
  if (!own) return ways[0];
  const [first, second] = own.votes;
  if (first + second > 0) return ways[first >= second ? 0 : 1];
  const shown = ways.filter((_, way) => all.some((other) => other && other.votes[way]! > 0));
  return shown.length === 1 ? shown[0] : undefined;
}

/** The slow reading is given null for what the quick one has read, since its shared parts run on every row. */
function readOneWay(spellings: Spellings, value: Expr, way: string, of: Column): Expr {
  const quick = spellings.readQuickly(value, way, of);
  return coalesce(quick, spellings.read(when(isNull(quick), value), way, of));
}

/** The columns' values, each file read in its own way. A value that does not fit that way is null. */
export async function readEachWay(
  spelled: Spelled,
  spellings: Spellings,
  columns: Column[],
): Promise<Expr[]> {
  const { files, held } = spelled;
  const open = files.some(({ options }) => !spellings.fixed(options));
  const evidence = open
    ? await Promise.all(columns.map((column) => evidenceOf(spelled, spellings, column)))
    : [];

  return columns.map((column, index) => {
    const byWay = Map.groupBy(files, (file) => {
      const all = evidence.map((byRank) => byRank.get(file.rank));
      const settled = spellings.fixed(file.options) ?? settle(spellings, all[index], all);
      if (settled) return settled;
      const { origin, value } = all[index]!.doubt!;
      const customary = spellings.customary(file, column, value);
      if (!customary && !held.has(file.path)) {
        held.set(file.path, {
          ...spellings.ambiguity(value),
          file: file.path,
          line: splitOrigin(origin).line,
          column: column.name,
        });
      }
      return customary ?? spellings.ways[0];
    });
    const [first, ...others] = [...byWay].map(([way, those]) => ({
      value: readOneWay(spellings, spelled.textOf(column), way, column),
      applies: call(
        BOOL,
        'list_contains(#0::BIGINT[], #1)',
        text(JSON.stringify(those.map(({ rank }) => rank))),
        RANK,
      ),
    }));
    return others.reduce((rest, { applies, value }) => when(applies, value, rest), first!.value);
  });
}
