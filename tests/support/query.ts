import { firstRows, type Query, type QueryRows, runQuery } from '../../src/main/engine/query/run-query.ts';

export async function queryRows(
  lake: string,
  query: Query,
  signal: AbortSignal,
  limit = 100_000,
): Promise<QueryRows> {
  const result = await runQuery(lake, query, signal);
  try {
    return await result.sandbox.use(signal, (db) => firstRows(db, result, limit));
  } finally {
    await result.sandbox.close();
  }
}
