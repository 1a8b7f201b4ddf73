import { onTestFinished } from 'vitest';
import { createPipelines } from '../../src/main/service/pipelines/create-pipeline.ts';
import { Service } from '../../src/main/service/service.ts';
import { makeLake } from '../support/lake.ts';

/** Money out and in have a column each, so that no file raises the question of its signs. */
function exported(rows: string[]): string {
  const lines = rows.map((row) => {
    const [date, text, amount, currency = 'USD'] = row.split(',');
    return [date, text, amount.startsWith('-') ? `${amount.slice(1)},` : `,${amount}`, currency].join();
  });
  return ['Date,Description,Money out,Money in,Currency', ...lines, ''].join('\n');
}

/** A lake with a template's pipeline, and exports by their path under its watched folder. */
export async function spendingLake(files: Record<string, string[]> = {}, slug = 'spending') {
  const lake = makeLake();
  createPipelines(lake.path, slug);
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  const call = (name: string, params = {}) => service.call(name, { slug, ...params });

  const home = {
    ...lake,
    call,
    run: (options = {}) => lake.run({ slug, ...options }),
    /** Rows are such as `2026-01-05,Rent,-900.00`, with a currency after them unless it is USD. */
    put: (name: string, rows: string[]) =>
      lake.write(`pipelines/${slug}/transactions/${name}`, exported(rows)),
    /** The overview's rows by panel. */
    async overview(chosen = {}) {
      const { panels } = await call('dashboards.run', { id: 'overview', chosen });
      return Object.fromEntries(panels.map(({ title, rows, problem }) => [title, problem ?? rows]));
    },
    find: async (search: string) => (await call('spending.transactions', { search })).rows[0],
    pairs: async () =>
      (
        await lake.query(
          `SELECT o.description || ' > ' || i.description AS pair FROM transfers
           JOIN transactions o ON o.id = out_id JOIN transactions i ON i.id = in_id ORDER BY 1`,
        )
      ).map(({ pair }) => pair as string),
  };
  for (const [name, rows] of Object.entries(files)) home.put(name, rows);
  const firstRun = await home.run();
  return { ...home, firstRun };
}
