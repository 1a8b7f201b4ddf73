import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { tryLock, WRITE_LOCK } from '../../src/main/engine/lake/lock.ts';
import { feedLake, row } from './support/feed.ts';

describe('the fetch log', () => {
  it('gains nothing from an unchanged reply, and is not fetched for by other runs', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a')]);
    const before = [lake.stamps('records'), lake.stamps()];
    expect((await lake.fetch([row(1, 'a')])).nodes).toMatchObject([{ outcome: 'unchanged' }]);
    await lake.run({ trigger: 'watch' });
    expect([lake.stamps('records'), lake.stamps()]).toEqual(before);
    expect(lake.site.seen).toHaveLength(2);
  });

  it('is not read again for a new fetch', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a')]);
    lake.remove('records/fetches/p/i/bodies');
    expect((await lake.fetch([row(2, 'b')])).status).toBe('completed');
    expect((await lake.run({ full: true })).problems).toMatchObject([{ code: 'damaged-record' }]);
    lake.remove('records/fetches');
    await lake.fetch([row(3, 'c')]);
    await lake.run({ full: true });
    expect(await lake.column('id')).toEqual([1, 2, 3]);
  });

  it('gives changed transforms every fetch again', async () => {
    const lake = await feedLake({ transforms: [{ type: 'filter', config: { field: 'v', value: 'a' } }] });
    await lake.fetch([row(1, 'a'), row(2, 'b')]);
    await lake.fetch([{ ...row(3, 'b'), extra: 1 }]);
    lake.change({ transforms: [{ type: 'map', config: { mappings: { id: 'id', extra: 'x' } } }] });
    expect((await lake.run()).problems).toEqual([]);
    expect(await lake.rows()).toEqual([
      { id: 1, x: null },
      { id: 2, x: null },
      { id: 3, x: 1 },
    ]);
  });

  it('rebuilds, offline, what any series of fetches has made', async () => {
    const rows = fc.array(fc.record({ k: fc.nat(3), v: fc.constantFrom(1, 2.5, null) }), { maxLength: 4 });
    const keys = fc.constantFrom(
      {},
      { merge_keys: ['k'] },
      { write_mode: 'replace' },
      { write_mode: 'append' },
      { write_mode: 'append', merge_keys: ['k'] },
    );
    const property = fc.asyncProperty(
      keys,
      fc.array(rows, { minLength: 2, maxLength: 4 }),
      async (own, replies) => {
        const lake = await feedLake(own);
        for (const reply of [[{ k: 0, v: 1 }], ...replies]) await lake.fetch(reply);
        lake.site.stop();
        const incremental = await lake.query('FROM t ORDER BY ALL');
        expect((await lake.run({ full: true })).problems).toEqual([]);
        expect(await lake.query('FROM t ORDER BY ALL')).toEqual(incremental);
        for (const folder of ['warehouse', '.tarn', 'records/tables']) lake.remove(folder);
        await lake.run();
        expect(await lake.query('FROM t ORDER BY ALL')).toEqual(incremental);
      },
    );
    await fc.assert(property, { seed: 11, numRuns: 12 });
  });
});

describe('a failure', () => {
  it.each([
    ['an HTML page', '<html>Sign in</html>', 'not-data'],
    ['a repeated key', [row(2, 'b'), row(2, 'c')], 'repeated-key'],
  ])('by %s leaves the table as it was, and blocks no later fetch', async (_, reply, code) => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a')]);
    const before = lake.stamps();
    for (let again = 0; again < 2; again++)
      expect(await lake.fetch(reply)).toMatchObject({ status: 'failed', problems: [{ code }] });
    expect((await lake.run()).status).toBe('completed');
    expect(lake.stamps()).toEqual(before);
    await lake.fetch([row(3, 'd')]);
    await lake.run({ full: true });
    expect(await lake.column('id')).toEqual([1, 3]);
  });

  it('that a change of the import mends needs no new fetch', async () => {
    const lake = await feedLake();
    await lake.fetch([row(2, 'b'), row(2, 'c')]);
    lake.change({ merge_keys: ['id', 'v'] });
    await lake.run();
    expect(await lake.column('v')).toEqual(['b', 'c']);
  });
});

describe('a slow server', () => {
  it("does not hold the lake's write lock", async () => {
    const lake = await feedLake();
    lake.site.answer = () => {
      const release = tryLock(lake.path, WRITE_LOCK);
      release?.();
      return [{ wasFree: release !== undefined }];
    };
    await lake.run({ fetch: 'all' });
    expect(await lake.column('wasFree')).toEqual([true]);
  });
});
