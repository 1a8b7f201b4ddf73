import { DuckDBInstance } from '@duckdb/node-api';
import { quoteText } from '../../../src/main/engine/compile/quote.ts';

/** Runs SQL in a DuckDB that has nothing to do with Tarn. */
export async function outsideSql(sql: string) {
  const instance = await DuckDBInstance.create();
  const connection = await instance.connect();
  try {
    return (await connection.runAndReadAll(sql)).getRowsJson();
  } finally {
    connection.closeSync();
    instance.closeSync();
  }
}

/** Writes a query's rows as a Parquet file or, with `partitionBy`, as a Hive folder. */
export async function writeParquet(path: string, query: string, partitionBy?: string): Promise<string> {
  const options = partitionBy ? `, PARTITION_BY (${partitionBy})` : '';
  await outsideSql(`COPY (${query}) TO ${quoteText(path)} (FORMAT parquet${options})`);
  return path;
}
