import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium, type Page } from 'playwright-core';
import { browserPath } from '../../support/app.ts';
import { command } from './measure.ts';

/** Serves a lake with the built `tarn`, and has it open in a browser while `work` runs. */
export async function withServedPage(
  lake: string,
  work: (page: Page) => Promise<void>,
  browserArgs: string[] = [],
) {
  await using browser = await chromium.launch({ executablePath: browserPath, args: browserArgs });
  const server = spawn(process.execPath, command(lake, 'serve', '--port', '0'), {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(url);
    await work(page);
  } finally {
    server.kill();
    await once(server, 'close');
  }
}
