import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it, vi } from 'vitest';
import { makeFolder, removeFolder, temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';
import { isMissing } from '../support/programs.ts';
import { fetched, refused } from './support/fetch.ts';
import {
  DATABASE_PASSWORD,
  mariadbPath,
  postgresPath,
  startMariadb,
  startPostgres,
} from './support/servers.ts';
import { serve } from './support/web.ts';

const given = { DB: DATABASE_PASSWORD };

const SERVERS = [
  {
    name: 'PostgreSQL',
    path: postgresPath,
    start: startPostgres,
    setUp: `CREATE TABLE things (id bigint, price numeric(30,10), day date, at timestamptz, name text, raw bytea, free numeric);
      INSERT INTO things VALUES (9007199254740993, 12345678901234567890.0123456789, '2026-03-01',
        '2026-03-01 09:00:00.123456+09', 'Zoë 🙂', '\\x00ff', 1.25), (2, NULL, NULL, NULL, NULL, NULL, NULL);
      CREATE FUNCTION wipe() RETURNS int LANGUAGE sql AS 'DELETE FROM things; SELECT 1'`,
    free: 'decimal(21,2)',
    extreme: { sql: "timestamptz '0044-03-15 12:00+00 BC'", text: '0044-03-15 (BC) 12:00:00' },
    many: 'SELECT n FROM generate_series(1, 6000) n',
    slow: 'SELECT pg_sleep(30)',
    kill: "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'PgSleep'",
  },
  {
    name: 'MariaDB',
    path: mariadbPath,
    start: startMariadb,
    setUp: `CREATE TABLE things (id bigint, price decimal(30,10), day date, at timestamp(6) NULL, name text, raw blob, free decimal(5,2));
      INSERT INTO things VALUES (9007199254740993, 12345678901234567890.0123456789, '2026-03-01',
        '2026-03-01 09:00:00.123456', 'Zoë 🙂', x'00ff', 1.25), (2, NULL, '0000-00-00', NULL, NULL, NULL, NULL);
      CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM things; RETURN 1; END`,
    free: 'decimal(5,2)',
    extreme: { sql: 'CAST(-1 AS UNSIGNED)', text: '18446744073709551615' },
    many: 'SELECT seq AS n FROM seq_1_to_6000',
    slow: 'SELECT sleep(30)',
    kill: 'KILL CONNECTION USER ada',
  },
];

for (const kind of SERVERS) {
  describe.skipIf(isMissing(kind.name, kind.path))(kind.name, () => {
    let folder: string;
    let server: Awaited<ReturnType<typeof kind.start>>;
    const config = (query: string, rest = {}) => ({ connectionString: server.address, query, ...rest });

    beforeAll(async () => {
      server = await kind.start((folder = makeFolder()));
      await server.query(kind.setUp);
    });
    afterAll(async () => {
      await server.stop();
      removeFolder(folder);
    });

    it("keeps decimals, long integers and dates exact, whatever the server's time zone", async () => {
      const { rows, types } = await fetched('sql', config('SELECT * FROM things;'), { given });
      expect(Object.values(types)).toEqual([
        'int64',
        'decimal(30,10)',
        'date',
        'timestamp',
        'string',
        'string',
        kind.free,
      ]);
      expect(rows).toEqual([
        {
          id: '9007199254740993',
          price: '12345678901234567890.0123456789',
          day: '2026-03-01',
          at: '2026-03-01 00:00:00.123456',
          name: 'Zoë 🙂',
          raw: '00ff',
          free: '1.25',
        },
        { id: '2' },
      ]);
    });

    it('carries them into the table', async () => {
      vi.stubEnv('TARN_SECRET_DB', DATABASE_PASSWORD);
      const connector = {
        type: 'sql',
        config: config(`SELECT *, ${kind.extreme.sql} AS extreme FROM things`),
      };
      const lake = makeLake({ version: 1, imports: [{ id: 'i', targetStore: 't', connector }] });
      expect((await lake.run({ fetch: 'all' })).problems).toEqual([]);
      expect(
        await lake.query(`SELECT concat_ws('|', id, price, day, "at", extreme) AS text FROM t LIMIT 1`),
      ).toEqual([
        {
          text: `9007199254740993|12345678901234567890.0123456789|2026-03-01|2026-03-01 00:00:00.123456|${kind.extreme.text}`,
        },
      ]);
    });

    it('streams many rows, and knows the columns of none', async () => {
      const { rows } = await fetched('sql', config(kind.many), { given });
      expect([rows.length, rows.at(-1)]).toEqual([6000, { n: '6000' }]);
      const none = await fetched('sql', config('SELECT id, id FROM things WHERE id = 0'), { given });
      expect(none.types).toEqual({ id: 'int64', id_2: 'int64' });
    });

    it.each([
      'DELETE FROM things',
      'DROP TABLE things',
      'SELECT wipe()',
      'SELECT 1; COMMIT; DELETE FROM things',
    ])('changes nothing for %s', async (query) => {
      expect((await refused('sql', config(query), { given })).code).toBe('sql');
      expect(await server.query('SELECT id FROM things')).toHaveLength(2);
    });

    it('says what is wrong with a query or a password', async () => {
      expect((await refused('sql', config('SELECT nope FROM things'), { given })).message).toContain('nope');
      const { message } = await refused('sql', config('SELECT 1'), { given: { DB: 'wrong-password' } });
      expect(message).toMatch(/authentication failed|Access denied/);
    });

    it('fails when the connection is lost, or stays silent', async () => {
      let settled = false;
      const lost = refused('sql', config(kind.slow), { given }).finally(() => (settled = true));
      await vi.waitUntil(() => server.query(kind.kill).then(() => settled), { timeout: 20_000 });
      expect((await lost).code).toBe('sql');
      expect((await refused('sql', config(kind.slow, { timeoutSeconds: 0.3 }), { given })).code).toBe(
        'timeout',
      );
    });
  });
}

describe('SQLite', () => {
  function database() {
    const path = join(temporaryFolder(), 'shop.db');
    new Database(path)
      .exec(
        `CREATE TABLE things (id INTEGER, price DECIMAL(10,2), day DATE, odd DATE, weight REAL);
         INSERT INTO things VALUES (9007199254740993, 19.99, '2026-03-01', '2026-02-30', 2), (2, 5, NULL, NULL, 3)`,
      )
      .close();
    return `sqlite:${path}`;
  }

  it('takes a declared type where the values bear it out', async () => {
    const { rows, types } = await fetched('sql', {
      connectionString: database(),
      query: 'SELECT * FROM things',
    });
    expect(types).toEqual({
      id: 'int64',
      price: 'decimal(21,2)',
      day: 'date',
      odd: 'string',
      weight: 'float64',
    });
    expect(rows[0]).toMatchObject({ id: '9007199254740993', price: '19.99' });
  });

  it('neither writes to a database nor makes one', async () => {
    const query = 'WITH one AS (SELECT 1) DELETE FROM things RETURNING id';
    expect((await refused('sql', { connectionString: database(), query })).message).toContain('readonly');
    const absent = await refused('sql', { connectionString: 'sqlite:none.db', query: 'SELECT 1' });
    expect(absent.message).toBe('There is no database at none.db.');
  });
});

describe('the SQL proxy', () => {
  const config = (serverUrl: string) => ({
    serverUrl,
    connectionString: 'oracle://db/shop',
    query: 'SELECT 1',
  });

  it('is sent the connection string and the query', async () => {
    const site = await serve(() => ({ success: true, rows: [{ id: 1 }] }));
    expect((await fetched('sql', config(`${site.url}/`))).rows).toEqual([{ id: '1' }]);
    expect(site.seen).toMatchObject([{ method: 'POST', url: { pathname: '/api/query' } }]);
    expect(JSON.parse(site.seen[0]!.body)).toEqual({
      connectionString: 'oracle://db/shop',
      query: 'SELECT 1',
    });
  });

  it('fails with its reason', async () => {
    const { url } = await serve(() => ({ success: false, error: 'no such table' }));
    expect((await refused('sql', config(url))).message).toContain('no such table');
  });
});
