import { cpSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { hashFile } from '../../src/main/engine/lake/file-hash.ts';
import { markSample, removeSampleFiles } from '../../src/main/service/pipelines/samples.ts';
import { makeLake } from '../support/lake.ts';
import { bankLake, csv, FOLDER } from './bank-lake.ts';

const JANUARY = [
  '2026-01-03,Rent,-900.00',
  '2026-01-14,Grocer,-41.20',
  '2026-01-20,Cafe,-3.80',
  '2026-01-28,Pay,2100.00',
];
const FEBRUARY = ['2026-02-03,Rent,-900.00', '2026-02-17,Books,-18.99', '2026-02-27,Pay,2100.00'];

/** The lake in another place, without `.tarn/` or anything held in memory. */
function copyOf(lake) {
  const copy = makeLake();
  for (const folder of ['pipelines', 'records', 'warehouse'])
    cpSync(join(lake.path, folder), join(copy.path, folder), { recursive: true });
  return copy;
}

describe('statements are kept', () => {
  test('a run says what was new and what was there', async () => {
    const bank = bankLake();
    await bank.drop('a.csv', csv(...JANUARY));
    const overlapping = await bank.drop('b.csv', csv(...JANUARY.slice(2), ...FEBRUARY));
    expect(overlapping.counts).toMatchObject({ files_read: 1, rows_in: 5, rows_out: 3, rows_deduped: 2 });
    const repeated = await bank.drop('a (1).csv', csv(...JANUARY));
    expect(repeated.counts).toMatchObject({
      rows_in: 4,
      rows_out: 0,
      rows_deduped: 4,
      partitions_written: 0,
    });
  });

  test('a run with nothing to do writes nothing', async () => {
    const bank = bankLake();
    await bank.drop('a.csv', csv(...JANUARY));
    const before = ['warehouse', 'records', '.tarn/cache'].map((folder) => bank.stamps(folder));
    expect((await bank.run()).counts.files_read).toBe(0);
    expect(['warehouse', 'records', '.tarn/cache'].map((folder) => bank.stamps(folder))).toEqual(before);
  });

  test('overwriting, tidying and deleting files loses nothing, in a rebuild or in a copy of the lake', async () => {
    const bank = bankLake();
    await bank.drop('export.csv', csv(...JANUARY));
    await bank.drop('export.csv', csv(...FEBRUARY));
    const rows = await bank.rows();
    expect(await bank.lines()).toEqual([...JANUARY, ...FEBRUARY]);

    bank.move('export.csv', 'sorted/february.csv');
    expect((await bank.run()).counts).toMatchObject({ rows_out: 0, rows_removed: 0 });
    await bank.drop('archive/2026/february.csv', csv(...FEBRUARY));
    expect(await bank.rows()).toEqual(rows);
    bank.discard('sorted');
    bank.discard('archive');
    await bank.run({ full: true });
    expect(await bank.rows()).toEqual(rows);

    const copy = copyOf(bank);
    expect(await copy.run({ slug: 'spending', full: true })).toMatchObject({ status: 'completed' });
    const sql = 'FROM spending.transactions ORDER BY id';
    expect(await copy.query(sql)).toEqual(await bank.query(sql));
  });

  test('a source with a new id still has them', async () => {
    const bank = bankLake();
    await bank.drop('export.csv', csv(...JANUARY));
    const rows = await bank.rows();
    bank.discard('export.csv');
    const { id } = bank.config().source_containers[0];
    bank.configure(JSON.parse(JSON.stringify(bank.config()).replaceAll(`"${id}"`, '"renamed"')), 'spending');
    await bank.run();
    expect(await bank.rows()).toEqual(rows);
  });

  test('a lost copy is made again from the folder; without that the run fails and empties nothing', async () => {
    const bank = bankLake();
    await bank.drop('export.csv', csv(...JANUARY));
    const copy = Object.keys(bank.stamps('records')).find((path) => path.endsWith('export.csv'));
    bank.remove(`records/${copy}`);
    const healed = copyOf(bank);
    expect(await healed.run({ slug: 'spending' })).toMatchObject({ status: 'completed' });
    expect(healed.stamps('records')).toHaveProperty([copy]);

    bank.discard('export.csv');
    const lost = copyOf(bank);
    expect(await lost.run({ slug: 'spending' })).toMatchObject({
      status: 'failed',
      problems: [{ code: 'statement-missing' }],
    });
    expect(await lost.query('FROM spending.transactions')).toHaveLength(4);
  });
});

describe('a file that replaces one of its name', () => {
  test('supersedes it on the days that it covers, until the first comes back', async () => {
    const bank = bankLake();
    await bank.drop('export.csv', csv(...JANUARY));
    const corrected = ['2026-01-14,Grocer,-44.20', '2026-01-28,Pay,2100.00', ...FEBRUARY];
    await bank.drop('export.csv', csv(...corrected));
    expect(await bank.lines()).toEqual([JANUARY[0], ...corrected]);
    expect(await bank.accounts()).toHaveLength(1);

    await bank.drop('export.csv', csv(...JANUARY));
    expect(await bank.lines()).toEqual([...JANUARY, ...FEBRUARY]);
  });

  test.each([
    ['begins within its last day', ['2026-01-28,Cafe,-3.80']],
    ['begins with a late posting', ['2026-01-26,Hotel,-120.00']],
    ['repeats its last row after a late posting', ['2026-01-18,Hotel,-120.00', JANUARY[3]]],
  ])('takes nothing from it when it only %s', async (_, first) => {
    const bank = bankLake();
    await bank.drop('visa/export.csv', csv(...JANUARY));
    await bank.drop('visa/export.csv', csv(...first, ...FEBRUARY));
    expect(await bank.lines()).toEqual([...new Set([...JANUARY, ...first, ...FEBRUARY])].sort());
  });
});

describe('a file that is still being written', () => {
  const whole = csv(
    '01/02/2026,Rent,-900.00',
    '01/03/2026,Grocer,-41.20',
    '01/04/2026,Cafe,-3.80',
    '25/04/2026,Pay,2100.55',
  );

  test('leaves no trace, wherever it was cut', async () => {
    const [bank, reference] = [bankLake(), bankLake()];
    await reference.drop('export.csv', whole);
    for (const size of [0, 10, 24, 44, 48, 73, 90, whole.length - 5, whole.length])
      await bank.drop('export.csv', whole.slice(0, size));
    expect(await bank.run()).toMatchObject({ status: 'completed' });
    expect(await bank.rows()).toEqual(await reference.rows());
    const kept = (lake) => Object.keys(lake.stamps('records/statements'));
    expect(kept(bank)).toEqual(kept(reference));
  });

  test('is not reported by a watcher until it is still', async () => {
    const bank = bankLake();
    writeFileSync(join(bank.path, FOLDER, 'export.csv'), 'Date,Desc');
    const { mtimeMs } = statSync(join(bank.path, FOLDER, 'export.csv'));
    const clock = vi.spyOn(Date, 'now').mockReturnValue(Math.ceil(mtimeMs));
    const outcome = await bank.run({ trigger: 'watch' }).finally(() => clock.mockRestore());
    expect(outcome).toMatchObject({ problems: [], lookAgainMs: expect.any(Number) });
    expect(await bank.run()).toMatchObject({
      status: 'attention',
      problems: [{ file: `${FOLDER}/export.csv` }],
    });
  });

  test('stays reported by a watcher once a run that was asked for has reported it', async () => {
    const bank = bankLake();
    const path = join(bank.path, FOLDER, 'export.csv');
    writeFileSync(path, 'Date,Desc');
    using _clock = vi.spyOn(Date, 'now').mockReturnValue(Math.ceil(statSync(path).mtimeMs));
    const { problems } = await bank.run();
    expect(problems).toHaveLength(1);
    expect(await bank.run({ trigger: 'watch' })).toMatchObject({ status: 'attention', problems });
  });

  test('keeps its rows when something unreadable is added to it', async () => {
    const bank = bankLake();
    await bank.drop('export.csv', csv(...JANUARY));
    const ids = await bank.ids();
    expect(await bank.drop('export.csv', csv(...JANUARY, '2026-01-30,Cafe,-3.8x0y'))).toMatchObject({
      status: 'attention',
    });
    expect(await bank.lines()).toEqual(JANUARY);
    await bank.drop('export.csv', csv(...JANUARY, ...FEBRUARY));
    expect(await bank.lines()).toEqual([...JANUARY, ...FEBRUARY]);
    expect(await bank.ids()).toEqual(expect.arrayContaining(ids));
  });
});

test('forgetting drops only what no other statement has, keeps ids, and lasts while the file lies there', async () => {
  const bank = bankLake();
  await bank.drop('a.csv', csv(...JANUARY));
  const reworded = [...JANUARY.slice(2), ...FEBRUARY].map((row) =>
    row.replace(',', ';POS ').replace(',', ';'),
  );
  await bank.drop('b.csv', ['Date;Details;Amount', ...reworded].join('\n'));
  const before = await bank.rows();

  await bank.call('statements.forget', { id: await bank.idOf('a.csv') });
  bank.move('a.csv', 'old.csv');
  await bank.run({ full: true });
  const named = (rows) => rows.map(({ id, account }) => [id, account]);
  expect(named(await bank.rows())).toEqual(named(before.slice(2)));
  expect(readFileSync(join(bank.path, FOLDER, 'old.csv'), 'utf8')).toBe(csv(...JANUARY));
  expect(Object.keys(bank.stamps('records')).filter((path) => path.endsWith('a.csv'))).toEqual([]);

  await bank.call('statements.recall', { file: `${FOLDER}/old.csv` });
  expect(named(await bank.rows())).toEqual(named(before));
});

test("removing a sample deletes the copies of its own statements, and spares the user's", async () => {
  const bank = bankLake();
  await bank.drop('invented.csv', csv(...JANUARY));
  await bank.drop('mine.csv', csv(...FEBRUARY));
  const hash = await hashFile(join(bank.path, FOLDER, 'invented.csv'));
  markSample(bank.path, 'spending', { 'transactions/invented.csv': hash });
  await removeSampleFiles(bank.path, 'spending');
  await bank.run();
  expect(await bank.lines()).toEqual(FEBRUARY);
  expect(Object.keys(bank.stamps('records')).filter((path) => path.endsWith('invented.csv'))).toEqual([]);
});

test('nothing of a forgotten statement stays in the cache', async () => {
  const bank = bankLake();
  await bank.drop('a.csv', csv(...JANUARY));
  await bank.drop('b.csv', csv(...FEBRUARY));
  const cached = () =>
    Object.keys(bank.stamps('.tarn/cache'))
      .map((name) => readFileSync(join(bank.path, '.tarn/cache', name), 'utf8'))
      .join();
  expect(cached()).toContain('Books');
  await bank.call('statements.forget', { id: await bank.idOf('b.csv') });
  await bank.run();
  expect(cached()).not.toContain('Books');
  expect(cached()).toContain('Grocer');
});
