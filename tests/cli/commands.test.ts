import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { plain } from '../../src/main/cli/terminal.ts';
import { explainDiskError } from '../../src/main/engine/lake/disk-faults.ts';
import {
  copyConfig,
  holdRuns,
  openService,
  eventually,
  ordersConfig,
  ordersCsv,
  ordersLake,
  put,
  rowsOf,
} from '../service/orders-lake.ts';
import { startTarn, tarn } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';

test('init, add and runs take a file from a download to the history', async () => {
  const folder = temporaryFolder();
  const lake = join(folder, 'lake');
  expect((await tarn('unused', ['init', '--lake', lake], { cwd: folder })).code).toBe(0);
  const config = put(
    lake,
    'pipelines/spending/pipeline.json',
    ordersConfig('pipelines/spending/transactions/'),
  );
  const edited = readFileSync(config, 'utf8');
  expect((await tarn(lake, ['init'])).stdout).toMatch(/already/);
  expect(readFileSync(config, 'utf8')).toBe(edited);

  put(folder, 'export.csv', ordersCsv(1, 2));
  const added = await tarn(lake, ['add', 'export.csv', '--account', 'Visa'], { cwd: folder });
  expect(added).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('completed, 1 file read, 2 rows written'),
  });
  expect(existsSync(join(lake, 'pipelines/spending/transactions/Visa/export.csv'))).toBe(true);

  const [[run]] = (await tarn(lake, ['runs', '--json'])).json();
  expect(run).toMatchObject({
    pipeline: 'spending',
    trigger: 'manual',
    rows_in: 2,
    rows_deduped: 0,
    problems: [],
  });
  expect((await tarn(lake, ['runs', run.id.slice(0, 8), '--json'])).json()).toMatchObject([
    { id: run.id, log: expect.any(Array) },
  ]);
});

test('an invalid pipeline stops only those that read it', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1));
  put(lake, 'pipelines/broken/pipeline.json', { ...ordersConfig(), mapings: [], verison: 1 });
  put(lake, 'pipelines/after_shop/pipeline.json', copyConfig('shop.t'));
  put(lake, 'pipelines/after_broken/pipeline.json', copyConfig('broken.t'));

  const run = await tarn(lake, ['run', '--json']);
  expect(Object.fromEntries(run.json().map(({ pipeline, status }) => [pipeline, status]))).toEqual({
    shop: 'completed',
    after_shop: 'completed',
    broken: 'failed',
    after_broken: 'failed',
  });
  expect([run.code, rowsOf(lake, 'after_shop')]).toEqual([2, 1]);

  const validated = await tarn(lake, ['validate', 'broken', '--json']);
  expect(validated.code).toBe(2);
  expect(validated.json()).toMatchObject([[{ pipeline: 'broken', path: '/mapings' }, { path: '/verison' }]]);
});

test('a held-back file gives status 1, and its text cannot drive the terminal', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', 'id,item\n\u009b2J,pen\n');
  const { code, stderr } = await tarn(lake, ['run']);
  expect(code).toBe(1);
  expect(stderr).toContain('inbox/a.csv:2, column id');
  expect(stderr).not.toContain('\u009b');
  const text = 'a\u001b[2J\u009b\r\u202eb';
  expect(plain(text)).toBe('a\\u001b[2J\\u009b\\u000d\\u202eb');
  expect(JSON.parse(plain(JSON.stringify(text)))).toBe(text);
});

test.for([
  [['rnu'], /Did you mean run/],
  [['run', 'shpo'], /Did you mean "shop"/],
  [['run', '--context', 'x'], /key=value/],
  [['init', '--template', 'spendign'], /Did you mean "spending"/],
  [['runs', '--lake', 'no-such-lake'], /There is no lake/],
] as const)('wrong usage gives status 2: %j', async ([args, message]) => {
  expect(await tarn(ordersLake(), [...args])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('watch catches up, prints a line for each run that did something, and stops cleanly', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1));
  const watch = startTarn(lake, ['watch', '--json']);
  await watch.waitFor(/watching/);
  expect(rowsOf(lake)).toBe(1);
  put(lake, 'inbox/b.csv', ordersCsv(2, 3));
  await watch.waitFor(/"trigger":"watch".*\n/);
  expect(await watch.stop('SIGINT')).toBe(0);
  expect(watch.json()).toMatchObject([
    { trigger: 'start', rows_out: 1 },
    { trigger: 'watch', rows_out: 2 },
  ]);
});

test('Ctrl-C cancels a run', async () => {
  const lake = ordersLake();
  const { store } = openService(lake).context;
  holdRuns(lake);
  const run = startTarn(lake, ['run', '--json']);
  await eventually(() => expect(store.runs.list({ status: 'running', limit: 1 })).toHaveLength(1));
  expect(await run.stop('SIGINT')).toBe(1);
  expect(run.json()).toMatchObject([{ status: 'cancelled' }]);
});

test.for([
  ["EACCES: permission denied, mkdir 'lake'", 'no-access'],
  ['attempt to write a readonly database', 'no-access'],
  ['database or disk is full', 'disk-full'],
])('"%s" is put into words', ([message, code]) => {
  expect(explainDiskError(new Error(message), 'lake')).toMatchObject({ problem: { code } });
});
