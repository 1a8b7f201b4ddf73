import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Service } from '../../src/main/service/service.ts';
import { FOLDER } from '../statements/bank-lake.ts';
import { tarn } from '../support/cli.ts';
import { mappedConfig } from '../support/configs.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { APPENDED, MAPPED, MERGED, pendingChange, rowsCsv } from './support/changes.ts';

const KINDS = ['mapped', 'merged', 'appended', 'statements'];

function spoil(lake: TestLake, folder: string, how: (bytes: Buffer) => string | Buffer, only = /./): void {
  const names = Object.keys(lake.stamps(folder)).filter((name) => only.test(name));
  expect(names).not.toEqual([]);
  for (const path of names.map((name) => join(lake.path, folder, name)))
    writeFileSync(path, how(readFileSync(path)));
}

describe.each(KINDS)('a %s table comes right', (kind) => {
  test('after all of .tarn was deleted', async () => {
    const { lake, ageOf } = await pendingChange(kind);
    lake.remove('.tarn');
    expect(await ageOf(lake)).toBe('old');
    expect([(await lake.run()).status, await ageOf(lake)]).toEqual(['completed', 'new']);
  });

  test('after a power cut emptied its caches, origins and a note of a commit', async () => {
    const { lake, ageOf } = await pendingChange(kind);
    lake.write('.tarn/staging/x/commit.json', '{"slug": "p", "ta');
    spoil(lake, '.tarn', () => '', /^cache|origins\.parquet$/);
    spoil(lake, '.tarn/locks', () => 'not a database, though it is long enough to be looked at. '.repeat(20));
    expect([(await lake.run()).problems, await ageOf(lake)]).toEqual([[], 'new']);
    expect(lake.stamps('.tarn/staging')).toEqual({});
  });

  test('after its files were deleted by hand', async () => {
    const { lake, ageOf } = await pendingChange(kind);
    lake.remove('warehouse');
    await expect(ageOf(lake)).rejects.toThrow(/\.parquet is missing/);
    expect([(await lake.run()).problems, await ageOf(lake)]).toEqual([[], 'new']);
  });

  test('and is left alone while its source folder is gone', async () => {
    const { lake, ageOf } = await pendingChange(kind);
    lake.remove(kind === 'statements' ? FOLDER : 'in');
    expect(await lake.run()).toMatchObject({ status: 'failed', problems: [{ code: 'source-missing' }] });
    expect(await ageOf(lake)).toBe('old');
  });
});

test('a changed digit in a cached reading never reaches a table', async () => {
  const { lake, ageOf } = await pendingChange('statements');
  spoil(lake, '.tarn/cache', (bytes) => bytes.toString().replaceAll('900', '700'));
  expect((await tarn(lake.path, ['run', '--full'])).code).toBe(0);
  expect(await ageOf(lake)).toBe('new');
});

describe('a deleted file of a stored table, whose rows no source has any more,', () => {
  async function withDeletedPart() {
    const lake = makeLake(MERGED, { 'in/a.csv': rowsCsv('a,1,1') });
    await lake.run();
    lake.write('in/a.csv', rowsCsv('b,2,2'));
    await lake.run();
    lake.remove('warehouse/p/t/p=1');
    return lake;
  }

  test('comes back from its spare link', async () => {
    const lake = await withDeletedPart();
    expect(await lake.run()).toMatchObject({ status: 'completed', changedTables: ['t'] });
    expect(lake.log[0]).toBe('Brought back 1 missing file of the table t.');
    expect(await lake.query('SELECT k FROM t')).toEqual([{ k: 'a' }, { k: 'b' }]);
  });

  test('fails the run where there is none, until a rebuild lets it go', async () => {
    const lake = await withDeletedPart();
    lake.remove('.tarn');
    expect((await lake.run()).problems).toMatchObject([
      { code: 'damaged-table', file: 'warehouse/p/t/p=1/t.parquet' },
    ]);
    expect((await lake.run({ full: true })).status).toBe('completed');
  });
});

test('a damaged manifest is named, and nothing is written over', async () => {
  const { lake } = await pendingChange('merged');
  const before = lake.stamps();
  spoil(lake, 'records/tables', (bytes) => bytes.subarray(0, 40));
  expect((await lake.run()).problems).toMatchObject([
    { code: 'damaged-record', file: 'records/tables/p/t.json' },
  ]);
  lake.remove('records/tables');
  expect((await lake.run()).problems).toMatchObject([{ code: 'damaged-record' }]);
  expect(lake.stamps()).toEqual(before);
});

test('a damaged manifest stops only the queries of its table', async () => {
  const lake = makeLake(mappedConfig('n int64'), { 'in/a.csv': 'n\n1\n' });
  await lake.run();
  lake.write('records/tables/other/u.json', '{"slu');
  expect(await lake.query('FROM t')).toEqual([{ n: 1 }]);
  await expect(lake.query('FROM u')).rejects.toMatchObject({ problem: { code: 'damaged-record' } });
});

test('a damaged register of statements is named, and empties nothing', async () => {
  const { lake, ageOf } = await pendingChange('statements');
  spoil(lake, 'records/statements', () => '', /register/);
  expect((await lake.run()).problems).toMatchObject([
    { message: expect.stringContaining('register.json is damaged') },
  ]);
  expect(await ageOf(lake)).toBe('old');
});

test('the hidden copy that a killed `add` left goes with a later one', async () => {
  const left = `.adding-${randomUUID()}`;
  const lake = makeLake(MAPPED, {
    [`in/${left}`]: 'k,',
    'in/.adding-notes': 'mine',
    'a.csv': rowsCsv('a,1,1'),
  });
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  const add = () => service.call('files.add', { paths: [join(lake.path, 'a.csv')] });
  await add();
  expect(Object.keys(lake.stamps('in'))).toContain(left);
  vi.setSystemTime(Date.now() + 86_400_000);
  await add().finally(vi.useRealTimers);
  expect(Object.keys(lake.stamps('in'))).toEqual(['.adding-notes', 'a.csv']);
});

test.each([
  ['overwritten', (path: string) => writeFileSync(path, 'x'.repeat(5000)), 'damaged, so it was set aside'],
  [
    'damaged within',
    (path: string) => writeFileSync(path, readFileSync(path).fill(7, 4096)),
    'damaged, so it was set aside',
  ],
  ['deleted', rmSync, 'was missing'],
])('a history that is %s is started anew, and the command says so', async (_, damage, words) => {
  const { lake, ageOf } = await pendingChange('appended');
  await tarn(lake.path, ['runs']);
  damage(join(lake.path, '.tarn/tarn.db'));
  const { code, stderr } = await tarn(lake.path, ['run']);
  expect([code, stderr, await ageOf(lake)]).toEqual([0, expect.stringContaining(words), 'new']);
});

describe.each([
  ['mapped', MAPPED],
  ['merged', MERGED],
  ['appended', APPENDED],
])('between being listed and being read for a %s table', (_, config) => {
  async function keysAfter(disturb: (lake: TestLake) => void) {
    const lake = makeLake(config, { 'in/a.csv': rowsCsv('a,1,1'), 'in/b.csv': 'k,v,p\nb,2,2\ntor' });
    let isDone = false;
    const { problems } = await lake.run({
      progress({ stage }) {
        if (isDone || !stage.startsWith('Reading')) return;
        isDone = true;
        disturb(lake);
      },
    });
    expect([isDone, problems]).toEqual([true, []]);
    return (await lake.query('SELECT k FROM t ORDER BY k')).map(({ k }) => k);
  }

  test('a file that changes is read as it has become', async () => {
    expect(await keysAfter((lake) => lake.write('in/b.csv', rowsCsv('b,2,2', 'torn,3,3')))).toEqual([
      'a',
      'b',
      'torn',
    ]);
  });

  test('a file that vanishes is left out', async () => {
    expect(await keysAfter((lake) => lake.remove('in/b.csv'))).toEqual(['a']);
  });
});
