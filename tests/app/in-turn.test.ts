import { setImmediate as tick } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inTurn } from '../../src/renderer/api/in-turn.ts';

test('calls that come during a turn wait for it, and share the next', async () => {
  const turns: (() => void)[] = [];
  const load = inTurn(() => new Promise((resolve) => turns.push(resolve)));
  const settled: string[] = [];
  const ask = (name: string) => void load().then(() => settled.push(name));
  const state = () => tick().then(() => [turns.length, settled.join()]);

  ask('a');
  await tick();
  ask('b');
  ask('c');
  expect(await state()).toEqual([1, '']);
  turns[0]();
  expect(await state()).toEqual([2, 'a']);
  turns[1]();
  expect(await state()).toEqual([2, 'a,b,c']);
});
