import { Graph, layout } from '@dagrejs/dagre';
import type { Lineage } from '../model/lineage.ts';
import type { Outline } from '../model/outline.ts';
import { fansOf } from './fans.ts';

export const NODE_SIZE = { width: 160, height: 62 };

export interface Point {
  x: number;
  y: number;
}

const GAP = 16;
/** A rank with more nodes than this is laid like bricks, in two courses, so that it fits a narrow pane. */
const WIDEST_RANK = 2;
const BRICK = { width: (NODE_SIZE.width - GAP) / 2, height: 2 * NODE_SIZE.height + GAP };

/** A fan stands in two columns, and its edges run down the aisle between them. */
const AISLE = 32;
const FAN_STEP = { x: NODE_SIZE.width + AISLE, y: NODE_SIZE.height + GAP / 2 };

type Size = typeof NODE_SIZE;

const fanSize = (count: number): Size => ({
  width: NODE_SIZE.width + FAN_STEP.x,
  height: NODE_SIZE.height + (Math.ceil(count / 2) - 1) * FAN_STEP.y,
});

/** The centre of each node, by its key. */
function centres({ nodes, edges }: Lineage, across: boolean, sizeOf: (key: string) => Size) {
  const graph = new Graph().setGraph({ rankdir: across ? 'LR' : 'TB', nodesep: GAP, ranksep: 36 });
  // Dagre keeps nodes in a plain object, where an id such as `constructor` would not be safe.
  const name = (key: string) => `node:${key}`;
  for (const { key } of nodes) graph.setNode(name(key), { ...sizeOf(key) });
  for (const { from, to } of edges) graph.setEdge(name(from), name(to), {});
  layout(graph);
  return nodes.map(({ key }) => ({ ...(graph.node(name(key)) as Point), key }));
}

/** The nodes of crowded ranks, each with 1 for the lower course or -1 for the upper. */
function coursesOf(placed: ReturnType<typeof centres>): Map<string, number> {
  const ranks = [
    ...Map.groupBy(
      placed.toSorted((a, b) => a.x - b.x),
      ({ y }) => y,
    ).values(),
  ];
  const crowded = ranks.filter((rank) => rank.length > WIDEST_RANK);
  return new Map(crowded.flatMap((rank) => rank.map(({ key }, index) => [key, index % 2 === 0 ? 1 : -1])));
}

const without = ({ nodes, edges }: Lineage, keys: ReadonlySet<string>): Lineage => ({
  nodes: nodes.filter(({ key }) => !keys.has(key)),
  edges: edges.filter(({ from, to }) => !keys.has(from) && !keys.has(to)),
});

/** The top left corner of each node by its key, flowing down the pane or across it. */
function arrange(lineage: Lineage, across: boolean): Map<string, Point> {
  // A fan's first node stands in for all of it while the ranks are worked out.
  const fans = new Map(across ? [] : [...fansOf(lineage).values()].map((fan) => [fan[0]!, fan]));
  const folded = without(lineage, new Set([...fans.values()].flatMap((fan) => fan.slice(1))));
  const sizeOf = (key: string) => (fans.has(key) ? fanSize(fans.get(key)!.length) : NODE_SIZE);
  const plain = centres(folded, across, sizeOf);
  const crowded = coursesOf(across ? [] : plain.filter(({ key }) => !fans.has(key)));
  const placed = centres(folded, across, (key) => (crowded.has(key) ? BRICK : sizeOf(key)));
  const courses = coursesOf(placed.filter(({ key }) => crowded.has(key)));
  return new Map(
    placed.flatMap(({ key, x, y }) => {
      const { width, height } = sizeOf(key);
      const top = y - height / 2 + ((courses.get(key) ?? 0) * (height + GAP)) / 2;
      return (fans.get(key) ?? [key]).map((member, index) => [
        member,
        { x: x - width / 2 + (index % 2) * FAN_STEP.x, y: top + Math.floor(index / 2) * FAN_STEP.y },
      ]);
    }),
  );
}

/** Positions that the config gives, and for the other nodes a place clear of those. */
export function positionsOf(
  lineage: Lineage,
  layout: Outline['layout'],
  across: boolean,
): Map<string, Point> {
  const given = lineage.nodes.flatMap(({ key }) => {
    const { x, y } = layout?.[key] ?? {};
    return typeof x === 'number' && typeof y === 'number' ? [[key, { x, y }] as const] : [];
  });
  const placed = new Map(given);
  const rest = without(lineage, new Set(placed.keys()));
  const left = given.length > 0 ? Math.min(...given.map(([, { x }]) => x)) : 0;
  const top = given.length > 0 ? Math.max(...given.map(([, { y }]) => y)) + 2 * NODE_SIZE.height : 0;
  for (const [key, { x, y }] of arrange(rest, across)) placed.set(key, { x: left + x, y: top + y });
  return placed;
}

/** Whether placed nodes mostly follow one another from left to right, and not from top to bottom. */
export function flowsAcross({ edges }: Lineage, positions: Map<string, Point>): boolean {
  const advance = (axis: keyof Point) =>
    edges.reduce(
      (sum, { from, to }) => sum + Math.sign(positions.get(to)![axis] - positions.get(from)![axis]),
      0,
    );
  return advance('x') > advance('y');
}
