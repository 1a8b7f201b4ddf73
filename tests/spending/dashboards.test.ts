import { expect, test } from 'vitest';
import { createPipelines } from '../../src/main/service/pipelines/create-pipeline.ts';
import { spendingLake } from './spending-lake.ts';

const ROWS = { "O'Neil's/a.csv": ['2026-01-15,ALDI,-10.10'], 'Card/a.csv': ['2026-02-15,LIDL,-0.20'] };
const FILE = 'pipelines/spending/dashboards/mine.json';

test('filters are bound, bare names mean the own tables, and a bad panel fails alone', async () => {
  const home = await spendingLake(ROWS);
  createPipelines(home.path, 'sample');
  const panel = (type: string, sql: string) => ({ type, title: type, sql, drill: 'FROM own;' });
  const dashboard = {
    version: 1,
    name: 'Mine',
    views: { own: ['FROM transactions', 'WHERE account = coalesce($account, account) -- all if none'] },
    filters: [
      { id: 'account', label: 'Account', sql: 'SELECT DISTINCT account FROM transactions ORDER BY 1' },
    ],
    panels: [
      panel('number', 'SELECT sum(amount) FROM own'),
      panel('table', 'DROP TABLE own'),
      panel('table', "FROM read_csv('pipelines/spending/pipeline.json')"),
      panel('bar', 'SELECT amount, merchant FROM own'),
      panel('number', 'SELECT amount FROM transactions'),
      panel('table', 'FROM nowhere'),
    ],
  };
  home.write(FILE, JSON.stringify(dashboard));
  const run = (account: string) => home.call('dashboards.run', { id: 'mine', chosen: { account } });

  const { panels } = await run("O'Neil's");
  expect(panels.map(({ rows, problem }) => problem?.code ?? rows)).toEqual([
    [[-10.1]],
    'read-only',
    'read-only',
    'panel',
    'panel',
    'unknown-table',
  ]);
  expect((await run('Closed')).panels[0].rows).toEqual([[-10.3]]);
  const { sql } = await home.call('dashboards.drill', { id: 'mine', panel: 0 });
  expect(await home.query(sql.replace('$account', "'Card'"))).toMatchObject([{ merchant: 'Lidl' }]);

  home.write(FILE, JSON.stringify({ ...dashboard, panels: [{ ...panel('pie', ''), titel: 1 }] }));
  await expect(run('')).rejects.toMatchObject({
    problem: { file: FILE, message: expect.stringContaining('/panels/0/type') },
  });
});

test('a panel is added only if it can be shown, and is removed again', async () => {
  const home = await spendingLake(ROWS);
  const add = (type: string) =>
    home.call('dashboards.addPanel', {
      name: '../My shops',
      panel: {
        type,
        title: 'Shops',
        sql: 'SELECT merchant, -amount\nFROM spending.transactions ORDER BY 1;',
      },
    });
  await expect(add('flow')).rejects.toMatchObject({ problem: { code: 'panel' } });
  expect(await home.call('dashboards.list')).toHaveLength(1);

  expect([await add('share'), await add('bar')]).toEqual([{ id: 'my_shops' }, { id: 'my_shops' }]);
  const which = { id: 'my_shops', panel: 0 };
  await expect(home.call('dashboards.removePanel', { ...which, title: 'Other' })).rejects.toThrow(
    'has changed',
  );
  await home.call('dashboards.removePanel', { ...which, title: 'Shops' });
  expect((await home.call('dashboards.run', which)).panels).toMatchObject([
    {
      type: 'bar',
      rows: [
        ['Aldi', 10.1],
        ['Lidl', 0.2],
      ],
    },
  ]);
});

test("the retail template's dashboard adds up", async () => {
  const retail = await spendingLake({}, 'retail');
  await retail.run({ slug: 'retail_catalog' });
  await retail.run();
  const { panels } = await retail.call('dashboards.run', { id: 'sales' });
  expect(panels.filter(({ rows }) => rows.length === 0)).toEqual([]);
  expect([{ revenue: panels[0].rows[0][0] }]).toEqual(
    await retail.query('SELECT sum(revenue) AS revenue FROM sales'),
  );
});
