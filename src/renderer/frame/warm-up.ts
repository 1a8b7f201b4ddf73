import { call } from '../api/client.ts';
import { preload } from '../features/feature.ts';
import { SCREENS } from './registry.ts';

/** The first screen has the machine to itself for this long. */
const FIRST_SCREEN_MS = 1000;

/** Screens that are slow the first time, with the call that readies the service for each; the likeliest first. */
const SLOW_STARTS = [
  ['table', 'viewer.warm'],
  ['editor', 'preview.warm'],
  ['console', 'queries.catalog'],
] as const;

/** Makes the slow starts one at a time, while the window is idle. A failure is left for the screen that meets it. */
export async function warmUp(): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, FIRST_SCREEN_MS));
  for (const [screen, method] of SLOW_STARTS) {
    // Safari has no idle callbacks.
    await new Promise((resolve) => (window.requestIdleCallback ?? requestAnimationFrame)(resolve));
    preload(SCREENS[screen]);
    await call(method, {}).catch(() => undefined);
  }
}
