import { join } from 'node:path';
import axe from 'axe-core';
import { _electron, chromium, type Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { findElectron, hasDisplay } from '../../scripts/electron-runtime.js';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { spawnTarn } from './cli.ts';
import { temporaryFolder } from './folder.ts';
import { findProgram, isMissing } from './programs.ts';

const WINDOW = { width: 1280, height: 800 };

const electronPath = hasDisplay ? findElectron() : undefined;
export const browserPath =
  process.env.TARN_TEST_BROWSER ??
  findProgram(
    ['chromium', 'chromium-browser', 'google-chrome', 'Google Chrome', 'chrome'],
    ['/Applications/Google Chrome.app/Contents/MacOS', 'C:/Program Files/Google/Chrome/Application'],
  );

/** For `describe.skipIf(noBrowser)`. */
export const noBrowser = isMissing('A browser (Electron, Chromium or Chrome)', electronPath ?? browserPath);

type Environment = Record<string, string>;

async function launchElectron(lake: string, env: Environment): Promise<Page> {
  const electron = await _electron.launch({
    executablePath: electronPath,
    args: [packagePath(), '--lang=en-US', `--user-data-dir=${temporaryFolder()}`],
    env: { ...(process.env as Environment), TARN_LAKE: lake, TZ: 'UTC', ...env },
  });
  onTestFinished(() => electron.close());
  return electron.firstWindow();
}

async function launchBrowser(lake: string, env: Environment, watch: (page: Page) => void): Promise<Page> {
  const server = spawnTarn(lake, ['serve', '--port', '0'], { env });
  onTestFinished(() => server.stop());
  const browser = await chromium.launch({
    executablePath: browserPath,
    args: ['--disable-gpu', '--disable-quic'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: WINDOW, locale: 'en-US', timezoneId: 'UTC' });
  watch(page);
  await page.goto(await server.waitFor(/http:\S+(?=\n)/));
  return page;
}

/** Gathers what no screen may do: log an error, throw, or ask anything of another host. */
function collectFaults(page: Page, faults: string[]): void {
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('request', (request) => {
    if (!/^(data:|blob:|tarn:|http:\/\/127\.0\.0\.1:)/.test(request.url()))
      faults.push(`Requested ${request.url()}`);
  });
}

/**
 * Starts the built app for the length of one test: in Electron where its runtime is, else in a browser.
 * Without `lake` it is a first start in an empty folder.
 */
export async function startApp({ lake = join(temporaryFolder(), 'lake'), env = {} as Environment } = {}) {
  const faults: string[] = [];
  const watch = (page: Page) => collectFaults(page, faults);
  const page = electronPath ? await launchElectron(lake, env) : await launchBrowser(lake, env, watch);
  if (electronPath) watch(page);
  page.setDefaultTimeout(30_000);
  onTestFinished(() => expect(faults, 'console errors and outside requests').toEqual([]));

  return {
    page,
    lake,
    host: electronPath ? 'desktop' : 'browser',

    /** Fails on any serious or critical finding of axe on the screen as it is now. */
    checkAccessibility: async (): Promise<void> => {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(serious.flatMap(({ help, nodes }) => nodes.map(({ html }) => `${help}: ${html}`))).toEqual([]);
    },

    /** Writes `test-results/<name>.png`, and gives its path. */
    screenshot: async (name: string, { dark = false, width = WINDOW.width } = {}): Promise<string> => {
      const path = packagePath('test-results', `${name}.png`);
      await page.emulateMedia({ colorScheme: dark ? 'dark' : 'light' });
      await page.setViewportSize({ ...WINDOW, width });
      await page.screenshot({ path, animations: 'disabled' });
      await page.emulateMedia({ colorScheme: 'light' });
      await page.setViewportSize(WINDOW);
      return path;
    },
  };
}

export type App = Awaited<ReturnType<typeof startApp>>;

/** Drags files, given as text by name, onto the window, and lets go once it shows `overlay`. Not for Electron. */
export async function dropFiles(page: Page, files: Record<string, string>, overlay: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle((given) => {
    const data = new DataTransfer();
    for (const [name, text] of Object.entries(given)) data.items.add(new File([text], name));
    return data;
  }, files);
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.getByRole('heading', { name: overlay, exact: true }).waitFor();
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}
