// Several large CSV files are read by the promotion's own query, on trust, and loaded only if that fails.
import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { makeLake } from '../support/lake.ts';
import { promoting } from './promotions.ts';

const FILES = availableParallelism() + 1;
const ROWS = 2100;
const NOTE = 'x'.repeat(500);

function start(inTheMiddle: string, promotion = {}) {
  const text = (file: number) =>
    Array.from({ length: ROWS }, (_, row) => `${file}-${row},${row},7,${NOTE}\n`)
      .toSpliced(1000, 0, file === 1 ? inTheMiddle : '')
      .join('');
  const steps = [
    { type: 'coerce_types', columns: { size: 'INT' } },
    { type: 'filter', condition: 'n < 1500' },
    { type: 'join', target_dataset: 'sizes', source_column: 'size', target_column: 'code' },
    { type: 'drop_columns', columns: ['note'] },
  ];
  const sources = { raw: 'id, n int64, size, note', sizes: 'code int64, name' };
  return makeLake(promoting(sources, [{ merge_keys: ['id'], steps, ...promotion }]), {
    'sizes/all.csv': 'code,name\n7,seven\n',
    ...Object.fromEntries(
      Array.from({ length: FILES }, (_, file) => [`raw/${file}.csv`, `Sales\nid,n,size,note\n${text(file)}`]),
    ),
  });
}

test.each([
  ['nothing odd', '', 0],
  ['an empty line', '\n', 0],
  ['an empty row', ',,,\n', 0],
  ['the header again', 'id,n,size,note\n', 0],
  ['a wrapped cell', 'more,1,7,"two\nlines"\n', 1],
  ['a thousands mark', 'more,"1,200",7,\n', 1],
])('with %s in the middle of one, every row is read and counted once', async (_, row, more) => {
  const lake = start(row);
  const { status, nodes } = await lake.run();
  const kept = FILES * 1500 + more;
  expect(status).toBe('completed');
  expect(nodes[0].counts).toMatchObject({
    files_read: FILES + 1,
    rows_in: FILES * ROWS + more,
    rows_inserted: kept,
  });
  expect(nodes[0].steps[2]).toMatchObject({ rows_in: kept, rows_out: kept, misses: 0 });
  expect(await lake.query("FROM t WHERE id = '1-1200'")).toEqual([
    { id: '1-1200', n: 1200, size: 7, name: 'seven' },
  ]);
});

test.each([
  ['a null key', ',1,7,\n', 'failed', 'null-merge-key', 1003],
  ['a null key below an empty line', '\n,1,7,\n', 'failed', 'null-merge-key', 1004],
  ['a bad cast', 'more,1,big,\n', 'failed', 'bad-value', 1003],
  [
    'an unreadable value in a row that is filtered out',
    'more,many,7,\n',
    'attention',
    'unreadable-value',
    1003,
  ],
])('%s is told with its line', async (_, row, status, code, line) => {
  expect(await start(row).run()).toMatchObject({ status, problems: [{ code, file: 'raw/1.csv', line }] });
});

test('an append knows its rows again, whichever way they are read', async () => {
  const lake = start('', { merge_keys: undefined, write_mode: 'append' });
  await lake.run();
  lake.write('raw/late.csv', 'id,n,size,note\n\nlate,1,7,\n');
  expect((await lake.run()).counts).toMatchObject({ rows_inserted: 1, rows_unchanged: FILES * 1500 });
});
