// Time and peak memory of large imports and of the mirror. Run `npm run build && npx node tests/bench/imports.ts`,
// with any of `json`, `postgres` and `mirror` to run only those.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { CreateBucketCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { DATABASE_PASSWORD, S3_KEY, startPostgres, startS3 } from '../imports/support/servers.ts';
import { makeFolder, removeFolder } from '../support/folder.ts';
import { command, configure, REPORT_MEMORY } from './support/measure.ts';

const ROWS = 1_000_000;
const OBJECTS = 5000;
const MOST_MEGABYTES = 500;

const folders = [];
function newFolder() {
  folders.push(makeFolder());
  return folders.at(-1);
}

function makeLake(imports) {
  const lake = newFolder();
  configure(lake, { version: 1, imports }, 'p');
  return lake;
}

/** Runs the built command, prints how it did, and gives its JSON. */
async function measure(label, lake, name, keys) {
  const env = { ...process.env, TARN_SECRET_DB: DATABASE_PASSWORD, TARN_SECRET_S3: S3_KEY };
  const args = ['--import', REPORT_MEMORY, ...command(lake, name, '--json')];
  const start = performance.now();
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { env });
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  const megabytes = Math.round((Number(stderr.trim().split(' ').at(-1)) * 1024) / 1e6);
  const result = JSON.parse(stdout);
  console.log(
    `${label}: ${seconds} s, ${megabytes} MB, ${keys.map((key) => `${key} ${result[key]}`).join(', ')}`,
  );
  if (megabytes >= MOST_MEGABYTES) process.exitCode = 1;
  return result;
}

/** A first fetch, the same again, and one in which a hundredth of the rows has changed: with ids and without. */
async function importThrice(name, connector, change) {
  const keys = ['rows_inserted', 'rows_updated'];
  const withoutId = [{ type: 'rename_columns', columns: { id: 'number' } }];
  const lakes = Object.entries({ 'with ids': [], 'without ids': withoutId }).map(([kind, transforms]) => ({
    label: `${name} ${kind}`,
    path: makeLake([{ id: 'i', targetStore: 't', connector, transforms }]),
  }));
  for (const { label, path } of lakes) await measure(`${label}, first`, path, 'run', keys);
  await measure(`${lakes[0].label}, unchanged`, lakes[0].path, 'run', keys);
  await change();
  for (const { label, path } of lakes) await measure(`${label}, 1% changed`, path, 'run', keys);
}

async function json() {
  let status = 'paid';
  const order = (id) => ({
    id,
    customer: `Customer ${id % 50_000}`,
    email: `buyer${id}@shop.example`,
    amount: (id % 100_000) / 100,
    day: `2026-0${1 + (id % 9)}-1${id % 10}`,
    status: id % 100 === 0 ? status : 'paid',
  });
  function* reply() {
    for (let first = 0; first < ROWS; first += 1000) {
      const rows = JSON.stringify(Array.from({ length: 1000 }, (_, index) => order(first + index)));
      yield (first === 0 ? '{"data":[' : ',') + rows.slice(1, -1);
    }
    yield ']}';
  }
  const server = createServer((_, response) => Readable.from(reply()).pipe(response)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const config = { url: `http://127.0.0.1:${server.address().port}/`, jsonPath: 'data' };
  await importThrice('JSON', { type: 'json', config }, () => (status = 'refunded')).finally(() =>
    server.close(),
  );
}

async function postgres() {
  const server = await startPostgres(newFolder());
  try {
    await server.query(`CREATE UNLOGGED TABLE orders AS SELECT n::bigint AS id, 'Customer ' || n % 50000 AS customer,
      'buyer' || n || '@shop.example' AS email, (n % 100000 / 100.0)::numeric(12,2) AS amount,
      date '2026-01-01' + n % 365 AS day, 'paid'::text AS status FROM generate_series(1, ${ROWS}) n`);
    const config = { connectionString: server.address, query: 'SELECT * FROM orders' };
    await importThrice('PostgreSQL', { type: 'sql', config }, () =>
      server.query("UPDATE orders SET status = 'refunded' WHERE id % 100 = 0"),
    );
  } finally {
    await server.stop();
  }
}

async function mirror() {
  const { client, endpoint, stop } = await startS3(newFolder());
  try {
    await client.send(new CreateBucketCommand({ Bucket: 'bench' }));
    await pLimit(8).map(Array(OBJECTS).keys(), (n) =>
      client.send(new PutObjectCommand({ Bucket: 'bench', Key: `${n % 50}/${n}.csv`, Body: `n\n${n}\n` })),
    );
    const lake = makeLake([]);
    const settings = { endpoint, bucket: 'bench', access_key_id: S3_KEY, secret_access_key: '${secret:S3}' };
    writeFileSync(join(lake, 'mirror.json'), JSON.stringify(settings));
    await measure('mirror, first', lake, 'mirror', ['listed', 'downloaded']);
    const { downloaded } = await measure('mirror, unchanged', lake, 'mirror', ['listed', 'downloaded']);
    if (downloaded > 0) process.exitCode = 1;
  } finally {
    await stop();
  }
}

const chosen = process.argv.slice(2);
try {
  for (const [name, bench] of Object.entries({ json, postgres, mirror })) {
    if (chosen.length === 0 || chosen.includes(name)) await bench();
  }
} finally {
  for (const folder of folders) removeFolder(folder);
}
