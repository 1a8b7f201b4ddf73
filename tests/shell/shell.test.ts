import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import type { ApiEvent, Bridge } from '../../src/shared/api/contract.ts';
import { eventually, ordersCsv, ordersLake, put, rowsOf } from '../service/orders-lake.ts';
import { temporaryFolder } from '../support/folder.ts';
import { createElectron } from './electron-stand-in.ts';

/** Loads the built main, and the built preload as a sandbox would: as a script that can require only `electron`. */
async function launch(lake: string, { userData = temporaryFolder(), answers = {} } = {}) {
  const standIn = createElectron(userData);
  const { electron, seen } = standIn;
  Object.assign(standIn.answers, answers);
  vi.stubEnv('TARN_LAKE', lake);
  vi.resetModules();
  vi.doMock('electron', () => electron);
  await import(packagePath('out/main/index.js'));
  await eventually(() => expect(seen.exited || seen.windows.length > 0).toBe(true));
  const quit = async () => {
    electron.app.quit();
    await eventually(() => expect(seen.exited).toBe(true));
  };
  onTestFinished(quit);

  const require = (name: string) =>
    name === 'electron' ? electron : expect.fail(`A sandbox has no ${name}.`);
  runInNewContext(readFileSync(packagePath('out/preload/index.cjs'), 'utf8'), { require });
  const bridge = seen.world.tarn as Bridge<File>;
  const events: ApiEvent[] = [];
  bridge.subscribe((event) => events.push(event));
  return { ...standIn, bridge, events, quit, userData };
}

test('the window is locked down, and loads the renderer from its own scheme', async () => {
  const { seen, ask, bridge } = await launch(ordersLake());
  const { options, webContents, url } = seen.windows[0]!;
  expect(options.webPreferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    spellcheck: false,
  });
  expect([options.webPreferences!.preload, options.icon].every((path) => existsSync(path as string))).toBe(
    true,
  );
  expect((webContents.openHandler as () => unknown)()).toEqual({ action: 'deny' });
  expect(ask(webContents, 'will-navigate', { url: 'https://example.test/' })).toBe(true);
  expect(seen.permit!(null, 'geolocation', url, {} as never)).toBe(false);

  const page = await seen.serve!(new Request(url));
  expect(await page.text()).toContain('<script type="module"');
  expect(page.headers.get('content-security-policy')).toContain("script-src 'self'");
  expect((await seen.serve!(new Request(`${url}..%2f..%2fpackage.json`))).status).toBe(404);

  seen.senderUrl = 'https://example.test/';
  await expect(bridge.call('1', 'lake.info', {})).rejects.toThrow(/own page/);
});

test('calls, events, menus, dialogs and notifications cross the bridge', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1, 2));
  const { bridge, events, seen, answers, userData } = await launch(lake);
  expect(await bridge.call('1', 'lake.info', {})).toMatchObject({
    ok: true,
    value: { path: lake, host: 'desktop' },
  });
  expect(await bridge.call('2', 'config.read', {})).toMatchObject({
    ok: false,
    problem: { code: 'bad-call' },
  });
  expect(await bridge.pathOf(new File([], 'a.csv'))).toBe('/dropped/a.csv');
  await eventually(() => expect(rowsOf(lake)).toBe(2));

  const items = seen.menu.flatMap(({ submenu }) => (submenu ?? []) as typeof seen.menu);
  (items.find(({ label }) => label === 'Run')!.click as () => void)();
  expect(events).toContainEqual({ name: 'host.command', data: { id: 'pipeline.run' } });

  put(lake, 'inbox/b.csv', 'id,item\nten,pen\n');
  await eventually(() =>
    expect(seen.notifications).toMatchObject([{ options: { title: 'shop needs your attention' } }]),
  );
  seen.notifications[0]!.emit('click');
  expect(events).toContainEqual({ name: 'host.command', data: { id: expect.stringMatching(/^show-run:./) } });

  answers.savePath = join(userData, 'kept.csv');
  const reply = await bridge.call('3', 'viewer.export', {
    source: { kind: 'table', slug: 'shop', table: 't' },
    view: {},
    columns: ['id', 'item'],
    format: 'csv',
  });
  await bridge.save(reply.ok ? (reply.value as never) : expect.fail(reply.problem.message));
  expect(readFileSync(answers.savePath, 'utf8')).toContain('2,item 2');
});

test('the lake and the window are remembered, and watching goes on with the window closed', async () => {
  const chosen = ordersLake();
  const first = await launch(ordersLake());
  await first.bridge.call('1', 'lake.open', { path: chosen });
  await first.quit();

  const { seen, electron } = await launch('', { userData: first.userData });
  expect(seen.windows[0]!.options).toMatchObject({ x: 10, y: 20, width: 900, height: 700 });
  seen.windows[0]!.close();
  put(chosen, 'inbox/a.csv', ordersCsv(1));
  await eventually(() => expect(rowsOf(chosen)).toBe(1));
  electron.app.emit('second-instance');
  expect(seen.windows).toHaveLength(2);
});

test('a remembered lake that is gone is asked about, not made anew', async () => {
  const userData = temporaryFolder();
  const [gone, folder] = [join(userData, 'unplugged'), ordersLake()];
  put(userData, 'desktop.json', { lake: gone });
  const { seen, bridge } = await launch('', { userData, answers: { folder } });
  expect([seen.boxes, existsSync(gone)]).toEqual([['Tarn cannot open its lake.'], false]);
  expect(await bridge.call('1', 'lake.info', {})).toMatchObject({ value: { path: folder } });
});

test('a second instance leaves before it touches the lake', async () => {
  const lake = join(temporaryFolder(), 'lake');
  const { seen } = await launch(lake, { answers: { isFirstInstance: false } });
  expect([seen.exited, seen.windows, existsSync(lake)]).toEqual([true, [], false]);
});
