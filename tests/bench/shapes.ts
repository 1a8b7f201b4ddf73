// First builds of lakes shaped otherwise than the reference one.
import { appendFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { col, mappedConfig } from '../support/configs.ts';
import { configure, report, scratch, tarn, writeOld } from './support/measure.ts';
import { monthOfRows, referenceConfig, WITH_DEDUP } from './support/reference-lake.ts';

const SPENDING = 'pipelines/spending/transactions';
const only = process.env.TARN_BENCH_SHAPE;

function shape(
  what: string,
  config: object,
  fill: (write: (path: string, content: string | Uint8Array) => string) => void,
  again = false,
) {
  if (only && !what.includes(only)) return;
  const lake = scratch('shape');
  configure(lake, config);
  fill((path, content) => {
    writeOld(join(lake, path), content);
    return join(lake, path);
  });
  const { ms, mb } = tarn(lake, 'run');
  report(what, ms, undefined, `${mb} MB`);
  if (again) report('  and then with nothing changed', tarn(lake, 'run').ms);
  if (!only) rmSync(lake, { recursive: true });
}

const months =
  (
    count: number,
    rows: number,
    resave: (text: string) => string | Uint8Array,
    folder = 'in',
    extension = 'csv',
  ) =>
  (write) => {
    for (let month = 0; month < count; month++)
      write(`${folder}/${month}.${extension}`, resave(monthOfRows(month % 120, rows)));
  };
const same = (text: string) => text;
const typed = (extras = {}) => mappedConfig('date date, description, amount decimal, account', extras);

for (const megabytes of [100, 1000]) {
  shape(`One CSV of ${megabytes} MB, with dedup`, referenceConfig(300, WITH_DEDUP), (write) => {
    const path = write(`${SPENDING}/all.csv`, monthOfRows(0, 1));
    for (let month = 0; statSync(path).size < megabytes * 1e6; month++)
      appendFileSync(path, monthOfRows(month % 100, 20_000).replace(/.*\n/, ''));
  });
}
shape('10,000 files of 20 rows', referenceConfig(), months(10_000, 20, same, SPENDING), true);
shape('A million typed rows, plainly spelled', typed(), months(50, 20_000, same));
const european = (text: string) =>
  text
    .replaceAll(',', ';')
    .replaceAll('.', ',')
    .replaceAll(/^(\d+)-(\d+)-(\d+)/gm, '$3.$2.$1')
    .replaceAll('visa', 'Bär €');
shape(
  '  with semicolons, decimal commas and Windows-1252',
  typed(),
  months(50, 20_000, (text) => iconv.encode(european(text), 'windows-1252')),
);
shape(
  '  with empty lines and wrapped cells',
  typed(),
  months(50, 20_000, (text) => text.replaceAll(/,POS (B\w+ \w+),/g, ',"POS\n$1",').replace('\n', '\n\n')),
);
const jsonLines = (text: string) =>
  text
    .replace(/.*\n/, '')
    .replaceAll(/^(.*),(.*),(.*),(.*)$/gm, '{"date":"$1","description":"$2","amount":$3,"account":"$4"}');
shape('  as JSON Lines', typed({ source: { format: 'json' } }), months(50, 20_000, jsonLines, 'in', 'jsonl'));
shape(
  '  in 4,200 partitions',
  typed({ table: { partition_keys: ['date', 'account'] } }),
  months(50, 20_000, same),
);

const wide = Array.from({ length: 500 }, (_, index) => `c${index}${index % 2 ? ' int64' : ''}`);
shape(
  '50,000 rows of 500 columns',
  mappedConfig(wide.join(', '), {
    outputs: Object.fromEntries(wide.map((name, index) => [name, col(`c${index}`)])),
  }),
  (write) => {
    const rows = Array.from({ length: 50_000 }, (_, row) =>
      wide.map((__, index) => (row * index) % 977).join(),
    );
    write('in/wide.csv', `${wide.map((_, index) => `c${index}`).join()}\n${rows.join('\n')}\n`);
  },
);
