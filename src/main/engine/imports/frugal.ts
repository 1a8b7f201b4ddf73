import { quoteText } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';

const FRUGAL = {
  threads: '2',
  // What one query has freed would otherwise stay with the process while the next one takes more.
  allocator_flush_threshold: '8MB',
  allocator_bulk_deallocation_flush_threshold: '8MB',
  memory_limit: '120MB',
};

const set = (settings: typeof FRUGAL) =>
  Object.entries(settings)
    .map(([name, value]) => `SET ${name} = ${quoteText(value)}`)
    .join('; ');

/**
 * Has DuckDB spill to disk early while `work` runs. Imports go on in the background, where memory matters more than
 * the last second. A query that needs more is still given it.
 */
export async function frugally<T>(db: Duck, work: () => Promise<T>): Promise<T> {
  const current = Object.keys(FRUGAL).map((name) => `current_setting('${name}')::VARCHAR AS ${name}`);
  const [usual] = await db.rows<typeof FRUGAL>(`SELECT ${current.join(', ')}`);
  // The settings outlive this run. A connection is held to put them back, since a cancelled run is lent no more.
  return db.use(async (connection) => {
    try {
      // The limit is refused if more than that is in use and cannot be spilled.
      await connection.run(set(FRUGAL)).catch(() => {});
      return await work();
    } finally {
      await connection.run(set(usual!));
    }
  });
}
