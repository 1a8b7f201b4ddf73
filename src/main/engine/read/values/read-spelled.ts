import type { Source } from '../../../../shared/config/source.ts';
import type { Problem } from '../../../../shared/problem.ts';
import { type Column, isNumeric, isTemporal, STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import { columnList } from '../../compile/emit-plan.ts';
import { call, coalesce, column, type Expr, keepOrigin, literal, ORIGIN } from '../../compile/expr.ts';
import type { Site } from '../../compile/mapping/faults.ts';
import { FAULT } from '../../compile/mapping/plan-mapping.ts';
import { readText, trimmed } from '../../compile/read-text.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import type { RunContext } from '../../run/run-context.ts';
import { holdFaulty, withoutFiles } from '../hold.ts';
import { DATES } from './dates.ts';
import { NUMBERS } from './numbers.ts';
import { readEachWay, type Spelled, type Speller } from './speller.ts';

const EXPECTED: Record<string, string> = {
  bool: 'true or false',
  int64: 'a whole number',
  float64: 'a number',
};

const expectedOf = ({ type }: Column) =>
  type.kind === 'decimal'
    ? `a decimal with up to ${type.scale} digits after the point`
    : (EXPECTED[type.kind] ?? `a ${type.kind}`);

/**
 * Reads a query of text columns as the source's declared types, finding each file's spelling of numbers and dates.
 * Gives a query for the typed rows, in the same order, of the files that it did not add to `held`.
 */
export async function readSpelled(
  run: RunContext,
  source: Source,
  sql: string,
  files: Speller[],
  held: Map<string, Problem>,
): Promise<string> {
  const columns = sourceColumns(source);
  const rawOf = ({ name }: Column) => column({ name, type: STRING });
  const textOf = (of: Column) => call(STRING, "nullif(#0, '')", trimmed(rawOf(of)));
  const spelled: Spelled = { db: run.db, from: `(${sql})`, textOf, files, held };

  const values = new Map<Column, Expr>();
  for (const [isKind, spellings] of [
    [isNumeric, NUMBERS],
    [isTemporal, DATES],
  ] as const) {
    const ofKind = columns.filter(({ type }) => isKind(type));
    if (ofKind.length > 0)
      (await readEachWay(spelled, spellings, ofKind)).forEach((value, index) =>
        values.set(ofKind[index]!, value),
      );
  }

  const sites: Site[] = [];
  const faults: Expr[] = [];
  const outputs = columns.map((one) => {
    if (one.type.kind === 'string') return { name: one.name, expr: rawOf(one) };
    const expr = values.get(one) ?? readText(textOf(one), one.type);
    const site = sites.push({ column: one.name, expected: expectedOf(one) }) - 1;
    faults.push(call(STRING, `CASE WHEN #0 IS NULL THEN '${site}:' || #1 END`, expr, textOf(one)));
    return { name: one.name, expr };
  });
  const fault = { name: FAULT.name, expr: coalesce(literal(STRING, null), ...faults) };
  const { table } = await run.db.keep(emitSelect([...outputs, fault, keepOrigin], spelled.from));
  await holdFaulty(run, source, table, sites, files, held);
  return `SELECT ${columnList(columns)}, ${ORIGIN.name} FROM ${table} WHERE ${withoutFiles(files.filter(({ path }) => held.has(path)))}`;
}

/** For a file of a format whose numbers have one spelling. */
export const asTyped = ({ path, rank, options }: Omit<Speller, 'standard'>): Speller => ({
  path,
  rank,
  options: { decimal_mark: '.', ...options },
  standard: true,
});
