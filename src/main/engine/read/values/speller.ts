import type { CsvOptions } from '../../../../shared/config/source.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { BOOL, type Column, INT32 } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import { call, type Expr, keepOrigin, ORIGIN, RANK, text, when } from '../../compile/expr.ts';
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
  /** Whether a text says nothing, fits both ways with different results, fits the first, fits the second. */
  tests(value: Expr): [silent: Expr, both: Expr, first: Expr, second: Expr];
  /** The way for a file whose values all fit both, where custom leaves no real doubt. */
  customary(file: Speller, column: Column, value: string): string | undefined;
  ambiguity(value: string): Pick<Problem, 'code' | 'message' | 'hint'>;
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
  column: Column,
): Promise<Map<number, Evidence>> {
  const value = textOf(column);
  const verdict = call(
    INT32,
    'CASE WHEN #0 THEN 0 WHEN #1 THEN 3 WHEN #2 THEN 1 WHEN #3 THEN 2 END',
    ...spellings.tests(value),
  );
  const verdicts = emitSelect(
    [{ name: 'verdict', expr: verdict }, { name: 'spelled', expr: value }, keepOrigin],
    from,
  );
  const rows = await db.rows<Evidence>(
    `SELECT (${ORIGIN.name} >> 32)::INTEGER AS "rank", [count_if(verdict = 1), count_if(verdict = 2)]::DOUBLE[] AS votes,
       min({'origin': ${ORIGIN.name}::DOUBLE, 'value': spelled}) FILTER (verdict = 3) AS doubt
     FROM (${verdicts}) WHERE verdict > 0 GROUP BY 1`,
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
      value: spellings.read(spelled.textOf(column), way, column),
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
