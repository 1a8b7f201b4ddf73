import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve } from '../imports/support/web.ts';
import { add, promoting } from '../promotions/promotions.ts';
import { csv } from '../statements/bank-lake.ts';
import { tarn } from '../support/cli.ts';
import { mappedConfig } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

const ENDS_ON_CONNECT = `import net from 'node:net';
  net.Socket.prototype.connect = () => process.kill(process.pid, 'SIGKILL');`;

test('from a download to an export, no command opens a connection', async () => {
  const folder = makeLake(undefined, { 'may.csv': csv('2026-05-20,Rent,-900.00') }).path;
  const env = { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(ENDS_ON_CONNECT)}` };
  for (const args of [['init'], ['add', 'may.csv'], ['export', 'transactions', 'out.xlsx']])
    expect(await tarn(join(folder, 'lake'), args, { env, cwd: folder })).toMatchObject({ code: 0 });
});

test('a query that names a server is refused without asking it', async () => {
  const site = await serve(() => 'a\n1\n');
  const lake = makeLake(mappedConfig('a'));
  for (const sql of [
    `FROM '${site.url}/a.csv'`,
    `FROM read_csv('${site.url}/a.csv')`,
    `INSTALL x FROM '${site.url}'`,
  ])
    await expect(lake.query(sql), sql).rejects.toHaveProperty('problem.code');
  expect(site.seen).toEqual([]);
});

test("an expression reaches no file, setting or function of the engine's own", async () => {
  const lake = makeLake(undefined, { 'raw/a.csv': 'a\n1\n' });
  const [raw, out] = ['raw/a.csv', 'out.csv'].map((name) => join(lake.path, name));
  for (const expression of [
    `read_text('${raw}')`,
    `(SELECT content FROM read_text('${raw}'))`,
    "current_setting('temp_directory')",
    `1); COPY (SELECT 1) TO '${out}'; --`,
    `\`a") FROM read_text('${raw}') --\``,
  ]) {
    lake.configure(promoting({ raw: 'a' }, [{ steps: [add('b', expression)] }]));
    expect((await lake.run()).problems, expression).toMatchObject([
      { code: expect.stringMatching(/^config/) },
    ]);
  }
  expect(existsSync(out)).toBe(false);
});

test("a partition's name and value stay in the table's folder", async () => {
  const values = ['..', '../../../x', '..\\..\\x', '/x', 'C:', '.', '%2E%2E', '*'];
  for (const key of ['p', '../up']) {
    const lake = makeLake(mappedConfig(`a, ${key}`, { table: { partition_keys: [key] } }), {
      'in/a.csv': `a,${key}\n${values.map((value) => `1,${value}\n`).join('')}`,
    });
    const { problems } = await lake.run();
    const written = Object.keys(lake.stamps('.')).filter((name) => name.endsWith('m.parquet'));
    if (key !== 'p') expect([problems[0].code, written]).toEqual([expect.stringMatching(/^config/), []]);
    else
      expect(written).toEqual(
        values.map(() => expect.stringMatching(/^warehouse\/p\/t\/p=[\w%.]+\/m\.parquet$/)),
      );
  }
});
