import { quoteText } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';

const FRUGAL = { memory: '120MB', threads: 2 };

/**
 * Has DuckDB spill to disk early while `work` runs. Imports go on in the background, where memory matters more than
 * the last second. A query that needs more is still given it.
 */
export async function frugally<T>(db: Duck, work: () => Promise<T>): Promise<T> {
  const set = ({ memory, threads }: typeof FRUGAL) =>
    `SET threads = ${threads}; SET memory_limit = ${quoteText(memory)}`;
  const [usual] = await db.rows<typeof FRUGAL>(
    "SELECT current_setting('memory_limit') AS memory, current_setting('threads')::INTEGER AS threads",
  );
  // The settings outlive this run. A connection is held to put them back, since a cancelled run is lent no more.
  return db.use(async (connection) => {
    try {
      // It is refused if more than that is in use and cannot be spilled.
      await connection.run(set(FRUGAL)).catch(() => {});
      return await work();
    } finally {
      await connection.run(set(usual!));
    }
  });
}
