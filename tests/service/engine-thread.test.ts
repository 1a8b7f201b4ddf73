import { expect, onTestFinished, test } from 'vitest';
import { EngineThread } from '../../src/main/engine/worker/engine-thread.ts';
import { temporaryFolder } from '../support/folder.ts';
import { put } from './orders-lake.ts';

const FRAGILE_WORKER = `
  import { parentPort } from 'node:worker_threads';
  parentPort.on('message', ({ id, job, input }) => {
    if (job === 'crash') throw new Error('out of luck');
    parentPort.postMessage({ kind: 'done', id, result: input });
  });`;

test('a crashed thread fails its jobs clearly, and the next job gets a new one', async () => {
  const thread = new EngineThread(put(temporaryFolder(), 'worker.mjs', FRAGILE_WORKER));
  onTestFinished(() => thread.close());
  await expect(thread.call({ kind: 'load', job: 'crash' })).rejects.toThrow(
    'The engine stopped unexpectedly: out of luck.',
  );
  expect(await thread.call({ kind: 'start', job: 'echo', input: 7 })).toBe(7);
});
