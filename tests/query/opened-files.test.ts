import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { writeParquet } from './support/parquet.ts';
import { startService, viewFile, viewQuery } from './support/viewing.ts';

function folderWith(...names: string[]): string {
  const folder = join(temporaryFolder(), 'sales');
  for (const name of names) mkdirSync(join(folder, name), { recursive: true });
  return folder;
}

test('a folder opens as one table, whose files may differ in their columns', async () => {
  const folder = folderWith('month=2', 'month=10', '_temporary');
  await writeParquet(join(folder, 'month=2/a.parquet'), "SELECT 'tea' AS item");
  await writeParquet(join(folder, 'month=10/a.PARQUET'), "SELECT 3 AS cups, 'mate' AS item");
  await writeParquet(join(folder, '_temporary/b.parquet'), "SELECT 'unfinished' AS item");
  writeFileSync(join(folder, '_SUCCESS'), '');
  expect(await (await viewFile(folder)).page()).toMatchObject({
    names: ['item', 'cups', 'month'],
    cells: [
      ['tea', null, '2'],
      ['mate', '3', '10'],
    ],
  });
});

test('a query can read a file once it has been opened, and not its neighbour', async () => {
  const service = startService();
  const folder = folderWith('');
  const [opened, other] = [join(folder, 'a.parquet'), join(folder, 'b.parquet')];
  for (const path of [opened, other]) await writeParquet(path, 'SELECT 42 AS answer');
  await expect(viewQuery('FROM "a.parquet"', service).page()).rejects.toThrow('no table named');
  await viewFile(opened, service);
  expect((await viewQuery('FROM "a.parquet"', service).page()).cells).toEqual([['42']]);
  await expect(viewQuery(`FROM '${other}'`, service).page()).rejects.toThrow('no table named');
});

test('the inspector gives files, row groups and encodings', async () => {
  const service = startService();
  const path = await writeParquet(
    join(folderWith(''), 'n.parquet'),
    "SELECT range AS n, 'x' AS tag FROM range(130000)",
  );
  const { source } = await viewFile(path, service);
  expect(await service.call('viewer.files', { source })).toMatchObject([
    { path: 'n.parquet', rows: 130_000, rowGroups: 2, bytes: statSync(path).size },
  ]);
  const { rowGroups, columns } = await service.call('viewer.layout', { source, path: 'n.parquet' });
  expect(rowGroups.map(({ rows }) => rows)).toEqual([122_880, 7120]);
  expect(columns[1]).toMatchObject({
    name: 'tag',
    compression: 'SNAPPY',
    encodings: expect.stringContaining('DICTIONARY'),
  });
  await expect(service.call('viewer.layout', { source, path: '../m.parquet' })).rejects.toThrow(
    'has no file',
  );
});

test('what is not plain Parquet is refused by name', async () => {
  const folder = folderWith('delta/_delta_log', 'empty');
  writeFileSync(join(folder, 'text.parquet'), 'date,amount\n2026-01-01,5\n');
  await expect(viewFile(join(folder, 'text.parquet'))).rejects.toThrow('cannot be read as Parquet');
  await expect(viewFile(join(folder, 'delta'))).rejects.toThrow('Delta Lake');
  await expect(viewFile(join(folder, 'empty'))).rejects.toThrow('holds no Parquet files');
  await expect(viewFile(join(folder, 'gone'))).rejects.toThrow('no file or folder');
});
