import { setImmediate } from 'node:timers/promises';

const BUSY_MS = 25;
let lastPause = 0;

/** Called in a long synchronous loop, it lets a message that cancels the work arrive. */
export async function pace(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastPause < BUSY_MS) return;
  await setImmediate();
  lastPause = performance.now();
  signal?.throwIfAborted();
}
