import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chromium, type Page } from 'playwright-core';
import { browserPath } from '../../support/app.ts';
import { command } from './measure.ts';

/** What a page has to hold: `count` matches of `selector`, or one whose text has `text` or is not `unlike`. */
export interface Sight {
  selector: string;
  count?: number;
  text?: string;
  unlike?: string;
}

export const clock = () => performance.timeOrigin + performance.now();

/** Runs in the page. It listens for changes, since a look at every frame would take from the cores being timed. */
function watch({ selector, count, text = '', unlike }: Sight) {
  const holds = () => {
    const found = [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
    if (count !== undefined) return found.length === count;
    return found.some((shown) => shown && shown !== unlike && shown.includes(text));
  };
  let acted = 0;
  for (const type of ['keydown', 'beforeinput', 'click'])
    addEventListener(type, ({ timeStamp }) => (acted = performance.timeOrigin + timeStamp), true);
  const times = new Promise<{ acted: number; painted: number }>((resolve, reject) => {
    setTimeout(reject, 20_000, new Error(`${selector} ${text} never showed.`));
    const done = () => resolve({ acted, painted: performance.timeOrigin + performance.now() });
    const observer = new MutationObserver(look);
    function look() {
      if (!holds()) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(done));
    }
    observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
    look();
  });
  return { times };
}

/** By `clock`, when the last key or click of `act` came and when the page had painted `sight`. */
export async function timesOf(page: Page, sight: Sight, act: () => unknown = () => {}) {
  const watching = await page.evaluateHandle(watch, sight);
  await act();
  return watching.evaluate(({ times }) => times);
}

/** Milliseconds from the last key or click of `act` until the page has painted `sight`. */
export async function untilShown(page: Page, sight: Sight, act: () => unknown): Promise<number> {
  const { acted, painted } = await timesOf(page, sight, act);
  return painted - acted;
}

/** Serves a lake with the built `tarn`, and has it open in a browser while `work` runs. */
export async function withServedPage<T>(
  lake: string,
  work: (page: Page, started: number) => Promise<T>,
  route = '',
) {
  // Where there is no GPU, Chromium would imitate one on the very cores that are being timed.
  await using browser = await chromium.launch({ executablePath: browserPath, args: ['--disable-gpu'] });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
  const started = clock();
  const server = spawn(process.execPath, command(lake, 'serve', '--port', '0'), {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [url] = /http:\S+/.exec(String(await once(server.stdout, 'data')))!;
    await page.goto(url + route);
    return await work(page, started);
  } finally {
    server.kill();
    await once(server, 'close');
  }
}
