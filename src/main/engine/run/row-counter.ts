import { BOOLEAN, DuckDBScalarFunction, INTEGER, VARCHAR } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';
import type { StepReport } from '../../../shared/run.ts';
import { BOOL, INT32 } from '../compile/data-type.ts';
import { call, type Expr, literal, when } from '../compile/expr.ts';
import { filter, type Relation } from '../compile/plan.ts';
import { joinCount, outputCount } from '../compile/steps/plan-steps.ts';
import { forEachString } from '../lookup/string-vector.ts';

/*
 * Steps are fused into one query, so their rows are counted as they pass: a filter that keeps every row calls a
 * function which notes the size of each batch.
 */

const DISTINCT_MISSES_KEPT = 10_000;
const MISSES_NAMED = 5;
const ALL_TRUE = new Uint8Array(duckdb.vector_size()).fill(1);

interface Tally {
  rows: number;
  misses: number;
  missed: Map<string, number>;
}

const tallies = new Map<number, Tally>();
let talliesMade = 0;

function countingFunction(
  name: string,
  withText: boolean,
  note: (tally: Tally, chunk: duckdb.DataChunk, rows: number) => void,
) {
  const created = new DuckDBScalarFunction();
  created.setName(name);
  for (const type of withText ? [INTEGER, VARCHAR] : [INTEGER]) created.addParameter(type);
  created.setReturnType(BOOLEAN);
  created.setVolatile();
  duckdb.scalar_function_set_function(created.scalar_function, (_, chunk, output) => {
    const rows = duckdb.data_chunk_get_size(chunk);
    const id = Buffer.from(duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, 0), 4)).readInt32LE();
    const tally = tallies.get(id);
    if (tally) note(tally, chunk, rows);
    duckdb.copy_data_to_vector(output, 0, ALL_TRUE.buffer, 0, rows);
  });
  return created;
}

export const countingFunctions = () => [
  countingFunction('tarn_count', false, (tally, _, rows) => (tally.rows += rows)),
  countingFunction('tarn_missed', true, (tally, chunk, rows) => {
    tally.misses += rows;
    forEachString(duckdb.data_chunk_get_vector(chunk, 1), rows, (bytes, start, end) => {
      const key = bytes.toString('utf8', start, end);
      const seen = tally.missed.get(key);
      if (seen || tally.missed.size < DISTINCT_MISSES_KEPT) tally.missed.set(key, (seen ?? 0) + 1);
    });
  }),
];

/** The counts of one list of steps. Each watched relation must be run once only. */
export class RowCounter implements Disposable {
  readonly #ids = new Map<string, number>();

  watch = (relation: Relation, name: string, missed?: Expr): Relation => {
    const id = literal(INT32, ++talliesMade);
    this.#ids.set(name, talliesMade);
    tallies.set(talliesMade, { rows: 0, misses: 0, missed: new Map() });
    const test = missed
      ? call(
          BOOL,
          'CASE WHEN NOT tarn_count(#0) THEN false WHEN #1 IS NOT NULL THEN tarn_missed(#0, concat(#1)) ELSE true END',
          id,
          missed,
        )
      : call(BOOL, 'tarn_count(#0)', id);
    if (relation.kind !== 'filter') return filter(relation, test);
    // As part of the condition, the count also keeps DuckDB from moving the filter ahead of earlier steps.
    return { ...relation, condition: when(relation.condition, test) };
  };

  #tally = (name: string) => tallies.get(this.#ids.get(name) ?? 0);

  get rowsIn(): number {
    return this.#tally(outputCount(-1))?.rows ?? 0;
  }

  reports(steps: readonly { type: string; join_type?: string | null }[]): StepReport[] {
    let rows = this.rowsIn;
    return steps.map(({ type, join_type }, index) => {
      const joined = this.#tally(joinCount(index));
      const report: StepReport = {
        type,
        rows_in: rows,
        rows_out: (this.#tally(outputCount(index)) ?? joined)?.rows ?? rows,
      };
      rows = report.rows_out;
      if (!joined) return report;
      const commonest = [...joined.missed]
        .sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1))
        .slice(0, MISSES_NAMED);
      const keepsInput = join_type !== 'right' && join_type !== 'outer';
      return {
        ...report,
        ...(keepsInput && { fan_out: joined.rows - report.rows_in }),
        misses: joined.misses,
        missed_values: commonest.map(([key]) => key),
      };
    });
  }

  [Symbol.dispose](): void {
    for (const id of this.#ids.values()) tallies.delete(id);
  }
}
