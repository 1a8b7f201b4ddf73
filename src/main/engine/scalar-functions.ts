import { createContext, Script } from 'node:vm';
import {
  type DuckDBDataChunk,
  type DuckDBInstance,
  DuckDBScalarFunction,
  type DuckDBVector,
  VARCHAR,
} from '@duckdb/node-api';
import { SCALAR_FUNCTION } from './compile/spark/scalar-call.ts';
import { type Scalar, type ScalarName, SCALARS } from './compile/spark/scalar/table.ts';

/** A pattern that backtracks without end would hold the thread that has to hear a cancel. */
const REGEX_CHUNK_MS = 10_000;

let watched: ((work: () => void) => void) | undefined;

function watchdog(): (work: () => void) => void {
  const context = createContext();
  const script = new Script('work()');
  return (work) => script.runInContext(Object.assign(context, { work }), { timeout: REGEX_CHUNK_MS });
}

function evaluateChunk(input: DuckDBDataChunk, output: DuckDBVector): void {
  const { rowCount } = input;
  if (rowCount === 0) return;
  const [names, ...columns] = Array.from({ length: input.columnCount }, (_, index) =>
    input.getColumnVector(index),
  );
  const name = names!.getItem(0) as ScalarName;
  const scalar: Scalar = SCALARS[name];
  const evaluate = () => {
    for (let row = 0; row < rowCount; row++) {
      const args = columns.map((column) => column.getItem(row));
      output.setItem(
        row,
        args.includes(null) ? null : (scalar(...(args as string[]))?.toWellFormed() ?? null),
      );
    }
  };
  if (name.startsWith('regex')) (watched ??= watchdog())(evaluate);
  else evaluate();
  output.flush();
}

/** Gives every connection of `instance` the function that compiled Spark expressions call. */
export async function registerScalarFunctions(instance: DuckDBInstance): Promise<void> {
  const connection = await instance.connect();
  connection.registerScalarFunction(
    DuckDBScalarFunction.create({
      name: SCALAR_FUNCTION,
      varArgsType: VARCHAR,
      returnType: VARCHAR,
      specialHandling: true,
      // Else DuckDB calls it while planning, which may be on the very thread that has to answer.
      volatile: true,
      mainFunction: (_, input, output) => evaluateChunk(input, output),
    }),
  );
  connection.closeSync();
}
