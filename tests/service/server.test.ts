import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { basename } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../src/main/server/server.ts';
import { fromWire, toWire } from '../../src/shared/api/wire.ts';
import { openService, ordersLake } from './orders-lake.ts';

async function serving() {
  const { service, context } = openService(ordersLake());
  const server = await startServer(service, 0);
  onTestFinished(() => server.close());
  const url = new URL(server.url);
  const api = (route: string, query = {}) =>
    `${url.origin}/api/${route}${url.search}&${new URLSearchParams(query)}`;
  return { service, context, url, api };
}

async function statusOf(url: string, headers = {}): Promise<number> {
  const [response] = await once(get(url, { headers, agent: false }), 'response');
  response.destroy();
  return response.statusCode;
}

test('it needs its token, its own Host and its own Origin', async () => {
  const { url, api } = await serving();
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusOf(api('events'), { origin: url.origin })).toBe(200);
  expect(await statusOf(api('events'), { host: `example.test:${url.port}` })).toBe(403);
  expect(await statusOf(api('events'), { origin: 'http://example.test' })).toBe(403);
  expect(await statusOf(api('events'), { origin: 'null' })).toBe(403);
  for (const path of ['/', '/api/events', '/api/events?token=', `/api/events?token=${'0'.repeat(48)}`]) {
    expect(await statusOf(url.origin + path)).toBe(401);
  }
  expect(await statusOf(`${url.origin}/assets/..%2f..%2f..%2fpackage.json`)).toBe(404);
});

test('calls cross under a strict policy, and a garbled one harms nothing', async () => {
  const { api } = await serving();
  const call = (name: string, body: Uint8Array) => fetch(api('call', { name }), { method: 'POST', body });
  expect((await call('pipelines.list', new Uint8Array([0xc1]))).status).toBe(400);
  const response = await call('pipelines.list', toWire({}));
  expect(response.headers.get('content-security-policy')).toMatch(/^default-src 'none'; script-src 'self';/);
  expect(fromWire(await response.arrayBuffer())).toMatchObject({ ok: true, value: [{ slug: 'shop' }] });
});

test('an upload keeps only its name, and a download is given once', async () => {
  const { context, api } = await serving();
  const path = await (
    await fetch(api('upload', { name: '../../März.csv' }), { method: 'POST', body: 'rows' })
  ).text();
  expect([basename(path), readFileSync(path, 'utf8')]).toEqual(['März.csv', 'rows']);
  expect(path).toMatch(/file-\w+.März/);

  const { id } = await context.downloads.create('März 1.csv', (target) => writeFileSync(target, 'kept'));
  const response = await fetch(api('download', { id }));
  expect(response.headers.get('content-disposition')).toBe("attachment; filename*=UTF-8''M%C3%A4rz%201.csv");
  expect(await response.text()).toBe('kept');
  expect(await statusOf(api('download', { id }))).toBe(400);
});

test('a port that is taken is told of', async () => {
  const { service, url } = await serving();
  await expect(startServer(service, Number(url.port))).rejects.toThrow(/in use/);
});
