import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { holdConnections } from '../../src/main/connectors/consent.ts';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { Service } from '../../src/main/service/service.ts';
import { configHosts } from '../../src/shared/config/hosts.ts';
import { tarn } from '../support/cli.ts';
import { makeFolder, removeFolder, temporaryFolder } from '../support/folder.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { isMissing } from '../support/programs.ts';
import { keyringPath, startKeychain } from './support/servers.ts';
import { serve } from './support/web.ts';

const TOKEN = 'hunter2-hunter2';

const importOf = (type: string, config: object) => ({
  id: 'i',
  targetStore: 't',
  connector: { type, config },
});
const configOf = (type: string, config: object) => ({ version: 1, imports: [importOf(type, config)] });
const bearer = (url: string, token = '${secret:TOKEN}') => ({
  url,
  headers: { Authorization: `Bearer ${token}` },
});

const validate = (text: string) => loadPipeline(temporaryFolder(), 'p', text);

const filesHolding = (lake: TestLake, text: string) =>
  Object.keys(lake.stamps('.')).filter((name) => readFileSync(join(lake.path, name)).includes(text));

describe('validation', () => {
  const url = 'https://127.0.0.1/rows';
  const problemsOf = (type: string, config: object) =>
    validate(JSON.stringify(configOf(type, config))).problems;

  it.each([
    ['sql', { connectionString: `postgres://ada:${TOKEN}@127.0.0.1/db`, query: 'SELECT 1' }],
    ['sql', { connectionString: `mysql://ada:p@ss/${TOKEN}#1@127.0.0.1/db`, query: 'SELECT 1' }],
    ['sql', { connectionString: `postgres://127.0.0.1/db?user=a&password=${TOKEN}`, query: 'SELECT 1' }],
    ['csv', { url: `https://${TOKEN}@127.0.0.1/` }],
    ['json', { url: `${url}?a=1&api_key=${TOKEN}` }],
    ['json', bearer(url, TOKEN)],
    ['json', { url, headers: { 'X-API-Key': TOKEN } }],
    ['rest', { url, method: 'POST', body: { login: { password: TOKEN } } }],
    ['rest', { url, method: 'POST', body: `grant=a&client_secret=${TOKEN}` }],
  ])('refuses the literal in %s %j, and does not repeat it', (type, config) => {
    const problems = problemsOf(type, config);
    expect(problems).toContainEqual(
      expect.objectContaining({ message: expect.stringContaining('written out') }),
    );
    expect(JSON.stringify(problems)).not.toContain(TOKEN);
  });

  it.each([
    ['sql', { connectionString: 'postgres://ada:${secret:DB}@127.0.0.1:5432/db', query: 'SELECT 1' }],
    ['sql', { connectionString: 'postgres://ada@127.0.0.1:5432/db?application_name=a@b', query: 'SELECT 1' }],
    ['sql', { connectionString: '${secret:DATABASE_URL}', query: "SELECT 1 WHERE password='x'" }],
    ['json', { url: 'http://127.0.0.1:8080/users/a@b.example?page_token=x&sort_key=id&key=name' }],
    ['json', { url: 'http://127.0.0.1?email=a@b.example' }],
    ['json', { url, headers: { 'Idempotency-Key': 'abc', Accept: 'text/csv' } }],
  ])('takes %s %j', (type, config) => {
    expect(problemsOf(type, config)).toEqual([]);
  });
});

describe('with no keychain', () => {
  const env = () => ({ DBUS_SESSION_BUS_ADDRESS: `unix:path=${join(temporaryFolder(), 'none')}` });

  it.runIf(process.platform === 'linux')('points to the environment', async () => {
    const site = await serve(() => []);
    const lake = makeLake(configOf('json', bearer(site.url)));
    const set = await tarn(lake.path, ['secret', 'set', 'TOKEN'], { env: env(), input: TOKEN });
    const run = await tarn(lake.path, ['run'], { env: env() });
    expect([set.code, run.code, site.seen]).toEqual([1, 1, []]);
    expect(set.stderr).toContain('TARN_SECRET_NAME');
    expect(run.stderr).toContain('TARN_SECRET_TOKEN');
  });

  it('takes a secret from the environment, and leaves no trace of it in the lake', async () => {
    const site = await serve(({ number, headers }, response) => {
      if (number === 1) response.statusCode = 503;
      return [{ echo: headers.authorization }];
    });
    const lake = makeLake(configOf('json', bearer(site.url)));
    const { code, stdout, stderr } = await tarn(lake.path, ['run', '--json'], {
      env: { TARN_SECRET_TOKEN: TOKEN },
    });
    expect([code, site.seen[1]!.headers.authorization]).toEqual([0, `Bearer ${TOKEN}`]);
    expect(stdout + stderr).not.toContain(TOKEN);
    expect(filesHolding(lake, TOKEN)).toEqual([]);
  });

  it.each([
    ['pw12', 'Bearer pw12', 'Bearer ${secret:TOKEN}'],
    ['pw12', 'Bearer%20pw12', 'Bearer%20${secret:TOKEN}'],
    ['pw12', 'pw123', 'pw123'],
    ['2024', '2024-05-01', '2024-05-01'],
  ])('hides the short secret %s where it is echoed, and leaves data alone: %s', async (token, sent, kept) => {
    const site = await serve(() => [{ sent }]);
    const lake = makeLake(configOf('json', bearer(site.url)));
    vi.stubEnv('TARN_SECRET_TOKEN', token);
    onTestFinished(() => void vi.stubEnv('TARN_SECRET_TOKEN', undefined));
    await lake.run({ fetch: 'all' });
    expect(await lake.query('SELECT sent FROM t')).toEqual([{ sent: kept }]);
  });
});

describe.skipIf(process.platform !== 'linux' || isMissing('GNOME Keyring', keyringPath))(
  'the keychain',
  () => {
    let folder: string;
    let keychain: Awaited<ReturnType<typeof startKeychain>>;
    beforeAll(async () => {
      keychain = await startKeychain((folder = makeFolder()));
      vi.stubEnv('DBUS_SESSION_BUS_ADDRESS', keychain.env.DBUS_SESSION_BUS_ADDRESS);
    });
    afterAll(async () => {
      await keychain.stop();
      removeFolder(folder);
    });

    it('gives a secret only to the host that it was entered for', async () => {
      const [home, other] = [await serve(() => [{ id: 1 }]), await serve(() => [])];
      const lake = makeLake(configOf('json', bearer(home.url)));
      const set = await tarn(lake.path, ['secret', 'set', 'TOKEN'], { input: `${TOKEN}\n` });
      expect(set.stdout).toBe(`Stored TOKEN for ${home.host}.\n`);
      expect((await lake.run({ fetch: 'all' })).status).toBe('completed');
      expect(home.seen[0]!.headers.authorization).toBe(`Bearer ${TOKEN}`);

      lake.configure(configOf('json', bearer(other.url)));
      expect((await lake.run({ fetch: 'all' })).problems).toMatchObject([{ code: 'secret-host' }]);
      expect(other.seen).toEqual([]);

      const [listed] = (await tarn(lake.path, ['secret', 'list', '--json'])).json();
      expect(listed).toEqual([{ name: 'TOKEN', from: 'keychain', host: home.host, usedBy: ['p/i'] }]);
      await tarn(lake.path, ['secret', 'remove', 'TOKEN']);
      expect((await lake.run({ fetch: 'all' })).problems).toMatchObject([{ code: 'secret-missing' }]);
    });

    it.each(['imports.save', 'config.save'])(
      'receives a token that is typed into the app, by %s',
      async (way) => {
        const site = await serve(() => [{ id: 1 }]);
        const lake = makeLake({ version: 1 });
        const service = new Service(lake.path);
        onTestFinished(() => service.close());
        const typed = bearer(site.url, TOKEN);
        const { revision } = await service.call('config.read', { slug: 'p' });
        if (way === 'imports.save') await service.call(way, { slug: 'p', import: importOf('json', typed) });
        else
          await service.call('config.save', {
            slug: 'p',
            text: JSON.stringify(configOf('json', typed)),
            revision,
          });

        expect((await lake.run({ fetch: 'all' })).status).toBe('completed');
        expect(site.seen[0]!.headers.authorization).toBe(`Bearer ${TOKEN}`);
        expect(filesHolding(lake, TOKEN)).toEqual([]);
        expect(JSON.stringify(await service.call('secrets.list', {}))).not.toContain(TOKEN);
      },
    );
  },
);

describe('a pipeline from a bundle', () => {
  it('connects nowhere until its hosts are accepted', async () => {
    const site = await serve(() => [{ id: 1 }]);
    const lake = makeLake(configOf('json', { url: site.url }));
    holdConnections(lake.path, 'p');
    expect((await lake.run({ fetch: 'all' })).problems).toMatchObject([{ code: 'hosts-unaccepted' }]);
    expect((await tarn(lake.path, ['imports', 'test', 'p', 'i'])).code).toBe(1);
    expect(site.seen).toEqual([]);

    expect((await tarn(lake.path, ['imports', 'accept', 'p', '--yes'])).stdout).toBe(`${site.host}\n`);
    expect((await lake.run({ fetch: 'all' })).status).toBe('completed');
  });

  it('names each host with the secrets that would be sent there', () => {
    const { config } = validate(
      JSON.stringify({
        version: 1,
        imports: [
          importOf('json', bearer('https://localhost:8443/a')),
          importOf('sql', { connectionString: 'postgres://localhost/db?host=127.0.0.1', query: 'SELECT 1' }),
          importOf('sql', { connectionString: '${secret:URL}', query: 'SELECT 1' }),
          importOf('sql', { connectionString: 'sqlite:shop.db', query: 'SELECT 1' }),
        ].map((one, index) => ({ ...one, id: `i${index}` })),
      }),
    );
    expect(configHosts(config!)).toEqual([
      'localhost:8443 (sends TOKEN)',
      '127.0.0.1',
      'the address in the secret URL (sends URL)',
      'the file shop.db',
    ]);
  });
});
