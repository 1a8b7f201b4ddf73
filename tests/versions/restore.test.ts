import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readManifest } from '../../src/main/engine/write/manifest.ts';
import { Service } from '../../src/main/service/service.ts';
import { MAPPED, MERGED, pendingChange, rowsCsv } from '../faults/support/changes.ts';
import { feedLake } from '../imports/support/feed.ts';
import { tarn } from '../support/cli.ts';
import { makeLake, type TestLake } from '../support/lake.ts';

function open(lake: TestLake, table = 't') {
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  return {
    service,
    list: () => service.call('versions.list', { slug: 'p', table }),
    restore: (version: number) => service.call('versions.restore', { slug: 'p', table, version }),
    resume: () => service.call('pipelines.resume', { slug: 'p' }),
  };
}

test.each(['mapped', 'merged', 'appended', 'statements'])(
  'a restored %s table stays so while paused, and catches up when resumed',
  async (kind) => {
    const { lake, table, ageOf } = await pendingChange(kind);
    const attachments = () => readManifest(lake.path, 'p', table)!.attachments;
    const first = attachments();
    await lake.run();
    const { restore, resume, service } = open(lake, table);

    await restore(1);
    expect([await ageOf(lake), attachments()]).toEqual(['old', first]);
    expect(Object.keys(lake.stamps('records/attachments'))).toEqual(
      Object.values(first).map(({ id }) => `${id}.parquet`),
    );
    expect(await lake.run({ full: true })).toMatchObject({
      status: 'attention',
      problems: [{ code: 'paused' }],
    });
    expect(await service.call('pipelines.list', {})).toMatchObject([{ paused: { code: 'paused' } }]);
    expect(await ageOf(lake)).toBe('old');

    await restore(2);
    expect(await ageOf(lake)).toBe('new');
    await restore(3);
    expect([(await resume()).status, await ageOf(lake)]).toEqual(['completed', 'new']);
  },
);

test('a bad file is taken back out of a merged table, and a good one that followed it lands again', async () => {
  const lake = makeLake(MERGED);
  for (const [name, row] of [
    ['gone', 'a,right,1'],
    ['bad', 'a,wrong,1'],
    ['good', 'b,later,2'],
  ]) {
    lake.write(`in/${name}.csv`, rowsCsv(row));
    await lake.run();
  }
  const { restore, resume } = open(lake);
  await restore(1);
  for (const name of ['gone', 'bad']) lake.remove(`in/${name}.csv`);
  await resume();
  expect(await lake.query('SELECT v FROM t')).toEqual([{ v: 'right' }, { v: 'later' }]);
});

test('a paused import fetches nothing, and a fetch whose entry is deleted stays out', async () => {
  const lake = await feedLake();
  for (const reply of [[{ id: 1, v: 'right' }], [{ id: 1, v: 'wrong' }], [{ id: 2, v: 'later' }]])
    await lake.fetch(reply);
  const { restore, resume } = open(lake);
  await restore(1);
  await lake.fetch([]);
  expect(lake.site.seen).toHaveLength(3);
  lake.remove('records/fetches/p/i/log/00000002.json');
  await resume();
  expect(await lake.column('v')).toEqual(['right', 'later']);
});

test('the last ten versions say what they changed, share their files, and each come back', async () => {
  const lake = makeLake(MAPPED, { 'in/still.csv': rowsCsv('s,0,0') });
  const keys = () => lake.query('SELECT k, v FROM t ORDER BY ALL');
  const rows = [];
  for (let version = 1; version <= 12; version++) {
    lake.write(`in/${version}.csv`, rowsCsv(`k,${version},${1 + (version % 2)}`));
    if (version === 12) lake.remove('in/1.csv');
    if (version === 12) lake.write('in/3.csv', rowsCsv('x,3,2', 'y,3,2'));
    await lake.run();
    await lake.run();
    rows[version] = await keys();
  }
  const { list, restore } = open(lake);
  const versions = await list();
  expect(versions.map(({ version }) => version)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
  expect(versions[0]).toMatchObject({
    rows: 13,
    restorable: false,
    change: {
      rows: 1,
      partitions: ['p=1', 'p=2'],
      files: { added: ['in/12.csv'], changed: ['in/3.csv'], removed: ['in/1.csv'] },
    },
  });
  expect(versions.at(-1)).toMatchObject({ restorable: true, change: { rows: 1, partitions: ['p=2'] } });
  // Each version holds the one part that the next rewrote, or the last two.
  expect(
    Object.keys(lake.stamps('.tarn/versions')).filter((name) => /(?<!origins)\.parquet$/.test(name)),
  ).toHaveLength(10);
  await expect(restore(2)).rejects.toThrow('no earlier version 2');

  const still = () => statSync(join(lake.path, 'warehouse/p/t/p=0/m.parquet')).ino;
  const inode = still();
  for (let version = 3; version <= 12; version++) {
    await restore(version);
    expect(await keys()).toEqual(rows[version]);
  }
  expect(still()).toBe(inode);
});

test('a version that has lost a file is refused, and pauses nothing', async () => {
  const { lake, ageOf } = await pendingChange('mapped');
  await lake.run();
  for (const name of Object.keys(lake.stamps('.tarn/versions')).filter((one) => one.endsWith('.parquet')))
    lake.remove(`.tarn/versions/${name}`);
  const { list, restore } = open(lake);
  expect(await list()).toMatchObject([{}, { restorable: false }]);
  await expect(restore(1)).rejects.toThrow('is gone');
  expect([await ageOf(lake), (await lake.run()).status]).toEqual(['new', 'completed']);
});

test('the commands list, restore and resume, and an open app hears of it', async () => {
  const { lake, ageOf } = await pendingChange('mapped');
  const { service } = open(lake);
  await service.start();
  await service.context.queue.idle();
  const changed = new Promise((resolve) => service.events.on('tables.changed', resolve));

  expect((await tarn(lake.path, ['restore', 't'])).stdout).toMatch(
    /2 \(current\) .* 3 +0 +p=1, p=3 and 1 more +changed a\.csv\n1 /,
  );
  expect((await tarn(lake.path, ['restore', 'p.t', '9'])).code).toBe(2);
  expect(await tarn(lake.path, ['restore', 'p.t', '1'])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('tarn resume p'),
  });
  expect(await changed).toEqual({ slug: 'p', tables: ['t'] });
  expect(await tarn(lake.path, ['run'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('t was restored to version 1'),
  });
  expect(await ageOf(lake)).toBe('old');
  expect([(await tarn(lake.path, ['resume', 'p'])).code, await ageOf(lake)]).toEqual([0, 'new']);
});
