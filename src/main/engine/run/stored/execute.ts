import { ProblemError } from '../../../../shared/problem.ts';
import type { Column } from '../../compile/data-type.ts';
import { FAILURE_MARK } from '../../compile/emit-expr.ts';
import { columnList, emitPlan, type Kept } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import type { Relation } from '../../compile/plan.ts';
import { quoteColumn } from '../../compile/quote.ts';
import type { StepsPlan } from '../../compile/steps/plan-steps.ts';
import { splitOrigin } from '../../write/origins.ts';
import { runProblem, tracingFailures } from '../failure.ts';
import type { RunContext } from '../run-context.ts';

/** Up to this many rows are stored in the plan's order. More are stored as they come, which is mostly the same. */
const MOST_ROWS_SORTED = 250_000;

const isTraced = (message: string) => message.includes(`${FAILURE_MARK}[`);

export interface Executed {
  /** A DuckDB table of the plan's columns, ORIGIN, its order and the `carried` columns. */
  table: string;
  rows: number;
  kept: Kept;
}

interface Options {
  carried?: Column[];
  /** Stores the rows in order, however many they are. */
  sorted?: boolean;
  /** Finds the step behind a failure that names none. */
  diagnosed?: boolean;
}

/**
 * Runs a plan of steps as one query, cut only where an id mapping is published, since those rows are used twice.
 * `files` are the paths behind its origins.
 */
export async function executeSteps(
  { db }: RunContext,
  { relation, published }: StepsPlan,
  files: readonly string[],
  { carried = [], sorted = false, diagnosed = true }: Options = {},
): Promise<Executed> {
  const kept = new Map<Relation, string>();
  return tracingFailures(files, async () => {
    try {
      for (const { from } of published)
        if (!kept.has(from)) kept.set(from, (await db.keep(emitPlan(from, kept))).table);
      const hidden = [
        ...new Map([ORIGIN, ...relation.order, ...carried].map((one) => [one.name, one])).values(),
      ];
      const result = await db.keep(
        `SELECT ${columnList([...relation.columns, ...hidden])} FROM (${emitPlan(relation, kept)})`,
      );
      if (!sorted && result.rows > MOST_ROWS_SORTED) return { ...result, kept };
      return { ...(await db.keep(`FROM ${result.table} ORDER BY ${columnList(relation.order)}`)), kept };
    } catch (error) {
      const { message } = error as Error;
      if (!diagnosed || isTraced(message) || !/^(Conversion|Out of Range|Invalid Input) Error/.test(message))
        throw error;
      throw (await firstFailing(db, relation, kept)) ?? error;
    }
  });
}

/** A sum has no row to fail at, so its overflow comes in DuckDB's words. */
const inPlainWords = (message: string) =>
  message.replace(/^Conversion Error: Type INT128 with value (-?\d+) .*/s, '"$1" overflows its type.');

/** DuckDB's own errors name no step, so the steps are run one by one until one fails. */
async function firstFailing(
  db: RunContext['db'],
  relation: Relation,
  kept: Kept,
): Promise<Error | undefined> {
  const inputs =
    'input' in relation ? [relation.input] : relation.kind === 'join' ? [relation.left, relation.right] : [];
  for (const input of kept.has(relation) ? [] : inputs) {
    const failure = await firstFailing(db, input, kept);
    if (failure) return failure;
  }
  if (!('site' in relation) || !relation.site) return undefined;
  try {
    await db.run(
      `SELECT max(hash(${columnList([...relation.columns, ...relation.hidden])})) FROM (${emitPlan(relation, kept)})`,
    );
    return undefined;
  } catch (cause) {
    if (isTraced((cause as Error).message)) return cause as Error;
    return new ProblemError(
      { code: 'bad-value', message: `${relation.site}: ${inPlainWords(runProblem(cause).message)}` },
      { cause },
    );
  }
}

/** Fails on the first row of a DuckDB table that has a null in one of its keys. */
export async function checkKeys(
  { db }: RunContext,
  owner: string,
  table: string,
  keys: Column[],
  files: readonly string[],
): Promise<void> {
  for (const { name } of keys) {
    const [found] = await db.rows<{ origin: number | null; rows: number }>(
      `SELECT min(${ORIGIN.name})::DOUBLE AS origin, count(*)::DOUBLE AS "rows" FROM ${table} WHERE ${quoteColumn(name)} IS NULL`,
    );
    if (!found?.rows) continue;
    const { rank, line } = splitOrigin(found.origin ?? -1);
    throw new ProblemError({
      code: 'null-merge-key',
      message: `${owner}: the merge key "${name}" is null in ${found.rows} of its rows.`,
      hint: 'Filter those rows out, or give the key a value.',
      column: name,
      ...(files[rank] && { file: files[rank], line }),
    });
  }
}
