import { expect, test, vi } from 'vitest';
import { SharedWork } from '../../src/main/engine/query/shared-work.ts';

const never = new AbortController().signal;
const give = async (value) => value;

test('callers share one making, which stops only when the last gives up', async () => {
  const work = new SharedWork(2, give);
  const make = vi.fn((_signal: AbortSignal) => new Promise(() => {}));
  const callers = [new AbortController(), new AbortController()];
  const uses = callers.map(({ signal }) => work.use('key', signal, make, give));
  for (const [index, caller] of callers.entries()) {
    expect(make.mock.calls.map(([making]) => making.aborted)).toEqual([false]);
    caller.abort();
    await expect(uses[index]).rejects.toThrow('aborted');
  }
  expect(make.mock.calls[0][0].aborted).toBe(true);
});

test('a failure is not kept, and the longest unused value goes first', async () => {
  const disposed = [];
  const work = new SharedWork(2, async (value) => disposed.push(value));
  await expect(work.use('a', never, () => Promise.reject(new Error('no')), give)).rejects.toThrow('no');
  for (const key of ['a', 'b', 'a', 'c']) await work.use(key, never, () => give(key), give);
  await work.close();
  expect(disposed).toEqual(['b', 'a', 'c']);
});
