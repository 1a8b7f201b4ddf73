// `npx node tests/format/write-lake.ts` writes the lake of this format that later releases have to open.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { queryRows } from '../support/query.ts';
import { listManifests } from '../../src/main/engine/write/manifest.ts';
import { LAKE_FORMAT } from '../../src/main/service/lake/lake-folder.ts';
import { configure, scratch, writeOld } from '../bench/support/measure.ts';
import { mappedConfig } from '../support/configs.ts';

const lake = scratch('lake');
const tarn = (...args: string[]) =>
  promisify(execFile)(process.execPath, [packagePath('src/main/cli/main.ts'), ...args, '--lake', lake]);

let reply: object[] = [];
const server = createServer((_, response) => response.end(JSON.stringify(reply)));
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/rates`;

const promotion = (id: string, more: object) => ({
  dataset_id: id,
  conformed_table: id,
  source_table: 'raw',
  ...more,
});
const mapping = { mapping_type: 'items', code_column: 'item', id_column: 'price' };

await tarn('init');
configure(
  lake,
  {
    ...mappedConfig('item, price decimal, month int64', {
      table: { partition_keys: ['month'], dedup_keys: ['item', 'month'] },
    }),
    promotions: [
      promotion('merged', { merge_keys: ['item'], steps: [{ type: 'id_mapping_output', ...mapping }] }),
      promotion('appended', { write_mode: 'append', partition_columns: ['month'] }),
    ],
    imports: [{ id: 'feed', targetStore: 'rates', connector: { type: 'json', config: { url } } }],
  },
  'shop',
);

// The second round overwrites the files of the first, so that some rows have no raw file any more.
const ROUNDS = [
  {
    sales: 'tea,3.50,1\nbun,2.00,1',
    bank: '2026-01-15,Rent,-900.00\n2026-01-20,Corner Cafe,-3.50',
    rates: [{ id: 'EUR', rate: 1.1 }],
  },
  {
    sales: 'tea,3.75,2\njam,4.25,2',
    bank: '2026-01-20,Corner Cafe,-3.50\n2026-02-14,Pay,2000.00',
    rates: [{ id: 'GBP', rate: 1.3 }],
  },
];
for (const { sales, bank, rates } of ROUNDS) {
  writeOld(join(lake, 'in/sales.csv'), `item,price,month\n${sales}\n`);
  writeOld(
    join(lake, 'pipelines/spending/transactions/card/export.csv'),
    `Date,Description,Amount\n${bank}\n`,
  );
  reply = rates;
  await tarn('run');
}
server.close();

const tables = {};
for (const { slug, table } of listManifests(lake)) {
  const sql = `FROM ${slug}.${table} ORDER BY ALL`;
  tables[`${slug}.${table}`] = (await queryRows(lake, { sql }, new AbortController().signal)).rows;
}
const target = packagePath('tests/fixtures/lakes', `format-${LAKE_FORMAT}`);
rmSync(target, { recursive: true, force: true });
rmSync(join(lake, '.tarn/locks'), { recursive: true });
cpSync(lake, join(target, 'lake'), { recursive: true });
writeFileSync(join(target, 'tables.json'), `${JSON.stringify(tables, null, 2)}\n`);
