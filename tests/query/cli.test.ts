import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { startTarn, tarn } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { salesLake } from './support/sales.ts';

const BY_DAY = 'SELECT day, item, price FROM t ORDER BY day';
const AS_CSV = "day,item,price\n2025-12-31,'=cake(),-20.2500\n2026-01-05,tea,3.1000\n2026-02-01,,1200.5000\n";

test('tarn query prints a table, CSV or JSON, and writes nothing to the lake', async () => {
  const lake = await salesLake();
  lake.remove('.tarn');
  const before = lake.stamps('');
  const printed = async (...args: string[]) => (await tarn(lake.path, ['query', ...args])).stdout;
  expect((await printed(BY_DAY)).split('\n')).toEqual([
    'day         item         price',
    '──────────  ───────  ─────────',
    '2025-12-31  =cake()   -20.2500',
    '2026-01-05  tea         3.1000',
    '2026-02-01  NULL     1200.5000',
    '',
  ]);
  expect(await printed(BY_DAY, '--format', 'csv')).toBe(AS_CSV);
  expect(JSON.parse(await printed(BY_DAY, '--format', 'json'))).toEqual([
    { day: '2025-12-31', item: '=cake()', price: -20.25 },
    { day: '2026-01-05', item: 'tea', price: 3.1 },
    { day: '2026-02-01', item: null, price: 1200.5 },
  ]);
  expect(await printed('-- none\nFROM t WHERE false', '--format', 'json')).toBe('[]\n');
  expect(lake.stamps('')).toEqual(before);
});

test('terminal escapes stay text, and a failed query prints no rows', async () => {
  const { path } = await salesLake();
  const { stdout } = await tarn(path, ['query', "SELECT chr(27) || '[2J' || chr(155) AS note"]);
  expect(stdout).toContain(String.raw`\u001b[2J\u009b`);
  const failed = await tarn(path, [
    'query',
    "SELECT if(range < 5000, range, error('late')) FROM range(9000)",
  ]);
  expect(failed).toMatchObject({ code: 2, stdout: '', stderr: 'late\n' });
});

test('a reader that has seen enough is no failure', async () => {
  const query = startTarn((await salesLake()).path, ['query', 'FROM range(3000000)', '--format', 'json']);
  await once(query.child.stdout, 'data');
  query.child.stdout.destroy();
  expect([await query.exited(), query.stderr]).toEqual([0, '']);
});

test('tarn export writes a table or a query, and never over a file unasked or into the warehouse', async () => {
  const lake = await salesLake();
  const file = join(temporaryFolder(), 'sales.csv');
  const exported = (...args: string[]) => tarn(lake.path, ['export', ...args]);
  expect(await exported('p.t', file)).toMatchObject({ code: 0, stderr: `Wrote 3 rows to ${file}.\n` });
  expect(await exported(BY_DAY, file)).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  await exported(BY_DAY, file, '--force');
  expect(readFileSync(file, 'utf8')).toBe(AS_CSV);
  expect((await exported('t', join(lake.path, 'warehouse/p/t/copy.parquet'))).code).toBe(2);
});
