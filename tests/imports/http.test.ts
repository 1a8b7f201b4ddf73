import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LIMITS } from '../../src/shared/limits.ts';
import { fetched, refused } from './support/fetch.ts';
import { cut, serve } from './support/web.ts';

const ids = ({ rows }: { rows: { id: string }[] }) => rows.map(({ id }) => Number(id));
const ITEMS = [1, 2, 3, 4, 5].map((id) => ({ id }));
const ALL = [1, 2, 3, 4, 5];

describe('a JSON reply', () => {
  it.each([
    ['a list', '[{"id":1},{"id":2}]', undefined, [1, 2]],
    ['one object', '{"id":1}', undefined, [1]],
    ['a list at a path', '{"n":[{"id":9}],"data":{"results":[{"id":1}]}}', 'data.results', [1]],
    ['one object at a path', '{"data":{"id":1}}', '$.data', [1]],
    ['a path through a list', '[{"page":1},[{"id":1},{"id":2}]]', '[1]', [1, 2]],
    ['JSON Lines', '{"id":1}\r\n{"id":2}\n', '', [1, 2]],
    ['a byte order mark', '\uFEFF[{"id":1}]', null, [1]],
    ['an empty list', '{"data":[]}', 'data', []],
  ])('is read when it is %s', async (_, body, jsonPath, expected) => {
    const { url } = await serve(() => body);
    expect(ids(await fetched('json', { url, jsonPath }))).toEqual(expected);
  });

  it('keeps every digit, and types each column by all of its values', async () => {
    const { url } = await serve(
      () => `[{"id":9007199254740993,"huge":123456789012345678901,"price":10,"fine":0.12345678901234567891,
        "on":true,"mixed":1,"none":null,"deep":{"n":[9007199254740993]}},{"price":1.50,"mixed":"x","ID":"b"}]`,
    );
    const { rows, types } = await fetched('json', { url });
    expect(types).toEqual({
      id: 'int64',
      huge: 'decimal(21,0)',
      price: 'float64',
      fine: 'decimal(38,20)',
      on: 'bool',
      mixed: 'string',
      none: 'null',
      deep: 'string',
      ID_2: 'string',
    });
    expect(rows[0]).toMatchObject({ id: '9007199254740993', deep: '{"n":[9007199254740993]}' });
  });

  it('gives back any text, also when compressed', async () => {
    const texts = await fc.sample(fc.string({ unit: 'binary' }), { seed: 5, numRuns: 5000 });
    const { url } = await serve((_, response) => {
      response.setHeader('content-encoding', 'gzip');
      return gzipSync(JSON.stringify(texts));
    });
    expect((await fetched('json', { url })).rows.map(({ value }) => value)).toEqual(texts);
  });

  it.each([
    ['{"data":{"results":[]}}', 'data.result', 'json-path', /Did you mean "results"/],
    ['{"data":null}', 'data', 'json-path', /neither a list nor an object/],
    ['\n<!DOCTYPE html><title>Sign in</title>', '', 'not-data', /HTML/],
    ['[{"id":1},{"id"', '', 'not-data', /ends in the middle/],
    ['[{"id":1}] oops', '', 'not-data', /not valid JSON/],
    ['', '', 'not-data', /empty/],
  ])('fails when it is %j', async (body, jsonPath, code, words) => {
    const { url } = await serve(() => body);
    const problem = await refused('json', { url, jsonPath });
    expect(problem.code).toBe(code);
    expect(`${problem.message} ${problem.hint}`).toMatch(words);
  });
});

describe('a CSV reply', () => {
  it('gives each line as a value when it has no header', async () => {
    const { url } = await serve(() => 'a,1\r\n\r\n"b",2\r\n');
    expect((await fetched('csv', { url, hasHeader: false })).rows).toEqual([
      { value: 'a,1' },
      { value: '"b",2' },
    ]);
  });

  it.each(['<html><body>Down</body></html>', '{"error":"quota"}', ''])(
    'fails when it is %j',
    async (body) => {
      const { url } = await serve(() => body);
      expect((await refused('csv', { url })).code).toBe('not-data');
    },
  );
});

describe('paging', () => {
  it('follows Link headers', async () => {
    const { url } = await serve(({ url }, response) => {
      const at = Number(url.searchParams.get('at'));
      if (at < 4)
        response.setHeader('link', `</?a=1,2>; title="next, or"; rel=prev, <?at=${at + 2}>; rel="next"`);
      return ITEMS.slice(at, at + 2);
    });
    expect(ids(await fetched('rest', { url, pagination: { type: 'link' } }))).toEqual(ALL);
  });

  it('follows links in the reply', async () => {
    const { url } = await serve(({ number }) => ({
      rows: [ITEMS[number - 1]],
      next: number < 5 ? `/${number}` : null,
    }));
    const pagination = { type: 'link', nextPath: 'next' };
    expect(ids(await fetched('rest', { url, jsonPath: 'rows', pagination }))).toEqual(ALL);
  });

  it('sends cursors back, past an empty page', async () => {
    const pages: Record<string, object> = {
      null: { rows: ITEMS.slice(0, 2), meta: { next: 'a+b=&' } },
      'a+b=&': { rows: [], meta: { next: 7 } },
      7: { rows: ITEMS.slice(2), meta: {} },
    };
    const { url } = await serve(({ url }) => pages[String(url.searchParams.get('after'))]);
    const pagination = { type: 'cursor', cursorPath: 'meta.next', cursorParam: 'after' };
    expect(ids(await fetched('rest', { url, jsonPath: 'rows', pagination }))).toEqual(ALL);
  });

  it('does not take a wrong cursor path for the last page', async () => {
    const { url } = await serve(() => ({ rows: ITEMS, meta: { nextCursor: 'b' } }));
    const problem = await refused('rest', { url, jsonPath: 'rows', pagination: { type: 'cursor' } });
    expect(problem.hint).toContain('meta.nextCursor');
  });

  it.each(['an empty page', 'a 404', 'the last page again'])('counts pages up to %s', async (end) => {
    const { url } = await serve(({ url }, response) => {
      const asked = Number(url.searchParams.get('page'));
      const page = end === 'the last page again' ? Math.min(3, asked) : asked;
      if (page > 3 && end === 'a 404') response.statusCode = 404;
      return ITEMS.slice(page * 2 - 2, page * 2);
    });
    expect(ids(await fetched('rest', { url, pagination: { type: 'page' } }))).toEqual(ALL);
  });

  it('counts rows when the server gives fewer than were asked for', async () => {
    const site = await serve(({ url }) => ITEMS.slice(Number(url.searchParams.get('offset'))).slice(0, 2));
    const pagination = { type: 'offset', pageSize: 100 };
    expect(ids(await fetched('rest', { url: `${site.url}/?q=a%20b`, pagination }))).toEqual(ALL);
    expect(site.seen[1]!.url.search).toBe('?q=a%20b&limit=100&offset=2');
  });

  it.each(['page', 'link'])('fails when %s paging goes round', async (type) => {
    const { url } = await serve((_, response) => (response.setHeader('link', '</>; rel=next'), ITEMS));
    expect((await refused('rest', { url, pagination: { type } })).code).toBe('paging');
  });
});

describe('a fault', () => {
  it('is tried again, no sooner than Retry-After says', async () => {
    const times: number[] = [];
    const { url } = await serve(({ number }, response) => {
      times.push(performance.now());
      if (number === 1) response.writeHead(429, { 'retry-after': '1' });
      return number === 2 ? cut(response, '[{"id":8},{"id":9},') : ITEMS;
    });
    expect(ids(await fetched('json', { url }))).toEqual(ALL);
    expect(times[1]! - times[0]!).toBeGreaterThan(990);
  });

  it('fails the fetch after three more tries', async () => {
    const site = await serve((_, response) => cut(response, 'id\n1\n'));
    expect((await refused('csv', { url: site.url })).message).toContain('was cut');
    expect(site.seen).toHaveLength(4);
  });

  it.each([
    ['POST', 503, {}],
    ['GET', 404, {}],
    ['GET', 429, { 'retry-after': '3600' }],
  ])('is final for a %s that meets %i', async (method, status, headers) => {
    const site = await serve((_, response) => (response.writeHead(status, headers), 'No luck'));
    expect((await refused('rest', { url: site.url, method })).message).toMatch(
      new RegExp(`${status} .*: No luck`),
    );
    expect(site.seen).toHaveLength(1);
  });

  it('includes silence, endless redirects and a reply past the limit', async () => {
    const { url } = await serve(({ url }, response) => {
      if (url.pathname === '/loop') response.writeHead(302, { location: '/loop' }).end();
      else if (url.pathname === '/big')
        response.writeHead(200, { 'content-length': LIMITS.fetchBytes + 1 }).write('[');
      else response.write('[');
    });
    expect((await refused('json', { url, timeoutSeconds: 0.1 })).code).toBe('timeout');
    expect((await refused('json', { url: `${url}/loop` })).code).toBe('redirects');
    expect((await refused('json', { url: `${url}/big` })).code).toBe('limit');
  });

  it('is not reported for a fetch that was cancelled', async () => {
    const cancel = new AbortController();
    const { url } = await serve(() => cancel.abort());
    await expect(fetched('json', { url }, { signal: cancel.signal })).rejects.toMatchObject({
      name: 'AbortError',
    });
  });
});

describe('a secret', () => {
  const KEY = 'k3y "&=/ of-mine';
  const given = { KEY };

  it('arrives whole in a URL, a header and a body', async () => {
    const site = await serve(() => ITEMS);
    const url = `http://ada:\${secret:KEY}@${site.host}/?key=\${secret:KEY}`;
    const headers = { 'X-Key': '${secret:KEY}' };
    await fetched('rest', { url, method: 'POST', headers, body: { key: '${secret:KEY}' } }, { given });
    await fetched('rest', { url, method: 'POST', body: 'a=1&key=${secret:KEY}' }, { given });
    const [json, form] = site.seen;
    expect(json!.url.searchParams.get('key')).toBe(KEY);
    expect(json!.headers).toMatchObject({
      'x-key': KEY,
      'content-type': 'application/json',
      authorization: `Basic ${btoa(`ada:${KEY}`)}`,
    });
    expect(JSON.parse(json!.body)).toEqual({ key: KEY });
    expect(new URLSearchParams(form!.body).get('key')).toBe(KEY);
  });

  it.each(['redirect', 'link'])('does not follow a %s to another host', async (way) => {
    const other = await serve(() => ITEMS);
    const home = await serve(({ url }, response) => {
      if (url.pathname === '/') response.writeHead(307, { location: '/moved' });
      else if (way === 'redirect') response.writeHead(302, { location: other.url });
      else response.setHeader('link', `<${other.url}>; rel=next`);
      return [];
    });
    const headers = { 'X-Own': '${secret:KEY}', Accept: 'application/json' };
    const config = { url: home.url, headers, pagination: { type: 'link' } };
    expect(ids(await fetched('rest', config, { given }))).toEqual(ALL);
    expect(home.seen[1]!.headers['x-own']).toBe(KEY);
    expect(other.seen[0]!.headers).toMatchObject({ accept: 'application/json' });
    expect(other.seen[0]!.headers).not.toHaveProperty('x-own');
  });

  it.each([
    ['its address', '/?key=${secret:KEY}', {}],
    ['its body', '/', { method: 'POST', body: { key: '${secret:KEY}' } }],
  ])('stops a redirect to another host that would carry it in %s', async (_, path, rest) => {
    const other = await serve(() => ITEMS);
    const home = await serve(({ url }, response) =>
      response.writeHead(307, { location: other.url + url.search }).end(),
    );
    expect((await refused('rest', { url: home.url + path, ...rest }, { given })).code).toBe('secret-host');
    expect(other.seen).toEqual([]);
  });

  it('is hidden where the server echoes it', async () => {
    const site = await serve(({ url, headers }, response) => {
      if (url.pathname === '/error') response.statusCode = 401;
      return url.pathname === '/csv'
        ? `echo\n${url.search}\n`
        : [{ echo: headers['x-key'], query: url.search }];
    });
    const config = (path: string) => ({
      url: `${site.url}${path}?k=\${secret:KEY}`,
      headers: { 'X-Key': '${secret:KEY}' },
    });
    const results = [
      (await fetched('json', config('/json'), { given })).text,
      (await fetched('csv', config('/csv'), { given })).text,
      (await refused('json', config('/error'), { given })).message,
    ];
    for (const text of results) {
      expect(text).toContain('${secret:KEY}');
      expect(text).not.toContain('of-mine');
    }
  });
});
