import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { NODE_SIZE, positionsOf } from '../../src/renderer/features/editor/graph/arrange.ts';

const lineageOf = (count: number, edges: number[][]) => ({
  nodes: Array.from({ length: count }, (_, index) => {
    const id = `n${index}`;
    return { kind: 'lookup' as const, id, name: id, key: id, pointer: `/${index}` };
  }),
  edges: edges.map(([from, to]) => ({ from: `n${from}`, to: `n${to}` })),
});

test('many lookups of one mapping stand in two columns', () => {
  const edges = Array.from({ length: 9 }, (_, index) => [index + 1, 0]);
  const positions = positionsOf(lineageOf(10, edges), undefined, false);
  const lookups = edges.map(([from]) => positions.get(`n${from}`)!);
  expect(new Set(lookups.map(({ x }) => x)).size).toBe(2);
  expect(Math.max(...lookups.map(({ y }) => y))).toBeLessThan(positions.get('n0')!.y);
});

test('no card covers another', () => {
  const edge = fc.tuple(fc.integer({ min: 1, max: 11 }), fc.nat(3)).filter(([from, to]) => from > to);
  return fc.assert(
    fc.property(fc.uniqueArray(edge, { selector: String, maxLength: 14 }), fc.boolean(), (edges, across) => {
      const cards = [...positionsOf(lineageOf(12, edges), undefined, across).values()];
      const covered = cards.filter((a) =>
        cards.some(
          (b) => a !== b && Math.abs(a.x - b.x) < NODE_SIZE.width && Math.abs(a.y - b.y) < NODE_SIZE.height,
        ),
      );
      expect(cards).toHaveLength(12);
      expect(covered).toEqual([]);
    }),
    { seed: 7, numRuns: 50 },
  );
});
