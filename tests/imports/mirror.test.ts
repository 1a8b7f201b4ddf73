import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CreateBucketCommand, DeleteObjectCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import pLimit from 'p-limit';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { listObjects } from '../../src/main/connectors/mirror/bucket.ts';
import { Service } from '../../src/main/service/service.ts';
import { startTarn, tarn } from '../support/cli.ts';
import { makeFolder, removeFolder, temporaryFolder } from '../support/folder.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { S3_KEY, startS3 } from './support/servers.ts';
import { cut, serve } from './support/web.ts';

const schema = [
  { name: 'shop', type: 'string' },
  { name: 'n', type: 'int64' },
];
const CONFIG = {
  version: 1,
  source_containers: [{ id: 'in', path_prefix: 'mirror/', schema }],
  analytic_tables: [{ id: 'sales', schema, partition_keys: ['shop'] }],
  mappings: [
    {
      id: 'm',
      source_container_id: 'in',
      analytic_table_id: 'sales',
      columns: schema.map(({ name }) => ({ name, expr: { kind: 'col', name } })),
    },
  ],
};
const KEYS = { access_key_id: S3_KEY, secret_access_key: '${secret:S3_SECRET_KEY}' };

let folder: string;
let s3: Awaited<ReturnType<typeof startS3>>;

beforeAll(async () => {
  vi.stubEnv('TARN_SECRET_S3_SECRET_KEY', S3_KEY);
  s3 = await startS3((folder = makeFolder()));
});
afterAll(async () => {
  await s3.stop();
  removeFolder(folder);
});

async function makeBucket() {
  const name = randomUUID();
  await s3.client.send(new CreateBucketCommand({ Bucket: name }));
  return {
    name,
    put: (Key: string, Body: string) => s3.client.send(new PutObjectCommand({ Bucket: name, Key, Body })),
    remove: (Key: string) => s3.client.send(new DeleteObjectCommand({ Bucket: name, Key })),
    async keys(prefix: string) {
      const pages = listObjects({ client: s3.client, name, signal: new AbortController().signal }, prefix);
      return (await Array.fromAsync(pages)).flat().map(({ key }) => key);
    },
  };
}

/** Gives the function that synchronises. */
function mirror(lake: TestLake, settings: object) {
  lake.write('mirror.json', JSON.stringify({ endpoint: s3.endpoint, ...KEYS, ...settings }));
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  return () => service.call('mirror.sync', {});
}

const read = (lake: TestLake, name: string) => readFileSync(join(lake.path, name), 'utf8');
const emptyLake = () => makeLake({ version: 1 });

describe('pulling', () => {
  it('moves only what changed, under its prefix, and deletes nothing', async () => {
    const [bucket, lake] = [await makeBucket(), emptyLake()];
    const sync = mirror(lake, { bucket: bucket.name, prefix: 'in' });
    await bucket.put('in/a.csv', 'one');
    await bucket.put('in/deep/b é+.csv', 'two');
    await bucket.put('inner/c.csv', 'other');
    expect(await sync()).toMatchObject({ downloaded: 2, problems: [] });
    const stamps = lake.stamps('mirror');
    expect(Object.keys(stamps)).toEqual(['a.csv', 'deep/b é+.csv']);

    expect(await sync()).toMatchObject({ downloaded: 0, unchanged: 2 });
    expect(lake.stamps('mirror')).toEqual(stamps);

    await bucket.put('in/a.csv', 'uno');
    await bucket.remove('in/deep/b é+.csv');
    expect(await sync()).toMatchObject({ downloaded: 1 });
    expect([read(lake, 'mirror/a.csv'), read(lake, 'mirror/deep/b é+.csv')]).toEqual(['uno', 'two']);
  });

  it('never replaces a file that was made or edited in the lake', async () => {
    const [bucket, lake] = [await makeBucket(), emptyLake()];
    const sync = mirror(lake, { bucket: bucket.name });
    await bucket.put('edited.csv', 'theirs');
    await sync();
    for (const name of ['edited.csv', 'made.csv']) {
      lake.write(`mirror/${name}`, 'mine');
      await bucket.put(name, 'theirs, again');
    }
    await bucket.put('new.csv', 'theirs');
    const { problems, downloaded } = await sync();
    expect(problems.map(({ file = '' }) => file).sort()).toEqual(['mirror/edited.csv', 'mirror/made.csv']);
    expect([downloaded, read(lake, 'mirror/edited.csv'), read(lake, 'mirror/made.csv')]).toEqual([
      1,
      'mine',
      'mine',
    ]);
  });

  it('reads every page of a listing', async () => {
    const [bucket, lake] = [await makeBucket(), emptyLake()];
    await pLimit(8).map(Array(1003).keys(), (index) => bucket.put(`${index}.csv`, 'n'));
    expect(await mirror(lake, { bucket: bucket.name })()).toMatchObject({ listed: 1003, downloaded: 1003 });
  });
});

describe('a faulty bucket', () => {
  /** s3rver cannot hold such keys or cut a reply, so a plain web server stands for the bucket. */
  const listing = (keys: string[]) =>
    `<ListBucketResult>${keys.map((key) => `<Contents><Key>${key}</Key><ETag>"1"</ETag><Size>4</Size></Contents>`).join('')}</ListBucketResult>`;

  it("cannot write outside the mirror's folder, or any of Tarn's own files", async () => {
    const keys = ['../out.csv', 'a/../../out.csv', '/out.csv', 'a\\..\\b', 'link/out.csv', 'records/x.json'];
    keys.push('Warehouse/x', 'pipelines/new/pipeline.json', 'mirror.json');
    const site = await serve(({ url }) =>
      url.searchParams.has('list-type') ? listing([...keys, 'ok.csv']) : 'data',
    );
    const [lake, outside] = [emptyLake(), temporaryFolder()];
    symlinkSync(outside, join(lake.path, 'link'), 'junction');
    const report = await mirror(lake, { endpoint: site.url, bucket: 'b', folder: '.' })();
    expect(report.problems.map(({ code }) => code)).toEqual(keys.map(() => 'unsafe-path'));
    expect([report.downloaded, site.seen.length]).toEqual([1, 2]);
  });

  it('leaves no part of a download that is cut', async () => {
    const site = await serve(({ url }, response) =>
      url.searchParams.has('list-type') ? listing(['a.csv']) : cut(response, 'da'),
    );
    const lake = emptyLake();
    const anonymous = { access_key_id: undefined, secret_access_key: undefined };
    const { problems } = await mirror(lake, { endpoint: site.url, bucket: 'b', ...anonymous })();
    expect(problems[0]!.message).toContain('a.csv was not transferred');
    expect(lake.stamps('mirror')).toEqual({});
    expect(site.seen[0]!.headers).not.toHaveProperty('authorization');
  });

  it('stops nothing else when it is out of reach', async () => {
    const site = await serve(() => '');
    site.stop();
    const lake = makeLake(CONFIG, { 'mirror/a.csv': 'shop,n\nx,1\n' });
    const { problems } = await mirror(lake, { endpoint: site.url, bucket: 'b' })();
    expect(problems[0]!.message).toContain(site.host);
    expect((await lake.run()).status).toBe('completed');
  });
});

describe('tarn mirror', () => {
  it('pulls, runs and publishes, and withdraws only its own files', async () => {
    const [bucket, lake] = [await makeBucket(), makeLake(CONFIG)];
    await bucket.put('a.csv', 'shop,n\nx,1\ny,2\n');
    await bucket.put('out/notes.txt', 'theirs');
    const options = ['--endpoint', s3.endpoint, '--access-key-id', S3_KEY, '--publish', 'out'];
    expect((await tarn(lake.path, ['mirror', 'set', `s3://${bucket.name}`, ...options])).code).toBe(0);
    expect((await tarn(lake.path, ['mirror', 'test'])).stdout).toContain('a.csv');
    expect(existsSync(join(lake.path, 'mirror'))).toBe(false);

    const first = await tarn(lake.path, ['mirror', '--json']);
    expect(first.json()).toMatchObject([{ rows_out: 2 }, { downloaded: 1, uploaded: 2, problems: [] }]);
    const service = new Service(lake.path);
    onTestFinished(() => service.close());
    expect(await service.call('mirror.sync', {})).toMatchObject({ listed: 1, downloaded: 0, uploaded: 0 });

    await bucket.put('a.csv', 'shop,n\nx,3\n');
    expect(await service.call('mirror.sync', {})).toMatchObject({ uploaded: 1, withdrawn: 1 });
    expect(await bucket.keys('out/')).toEqual(['out/notes.txt', 'out/p/sales/shop=x/m.parquet']);
  });

  it('polls under tarn watch, where a new object runs its pipeline', async () => {
    const [bucket, lake] = [await makeBucket(), makeLake(CONFIG)];
    mkdirSync(join(lake.path, 'mirror'));
    lake.write(
      'mirror.json',
      JSON.stringify({ endpoint: s3.endpoint, bucket: bucket.name, poll_minutes: 0.002, ...KEYS }),
    );
    const watch = startTarn(lake.path, ['watch', '--json']);
    await watch.waitFor(/watching/);
    await bucket.put('a.csv', 'shop,n\nx,1\n');
    await watch.waitFor(/"rows_out":1/);
    expect(await lake.query('SELECT n FROM sales')).toEqual([{ n: 1 }]);
  });
});
