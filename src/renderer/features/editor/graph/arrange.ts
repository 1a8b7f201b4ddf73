import { Graph, layout } from '@dagrejs/dagre';
import type { Lineage } from '../model/lineage.ts';
import type { Outline } from '../model/outline.ts';

export const NODE_SIZE = { width: 152, height: 62 };

export interface Point {
  x: number;
  y: number;
}

const GAP = 16;
/** A rank with more nodes than this is laid like bricks, in two courses, so that it fits a narrow pane. */
const WIDEST_RANK = 2;
const BRICK = { width: (NODE_SIZE.width - GAP) / 2, height: 2 * NODE_SIZE.height + GAP };

/** The centre of each node, by its key. */
function centres({ nodes, edges }: Lineage, across: boolean, bricks?: ReadonlyMap<string, unknown>) {
  const graph = new Graph().setGraph({ rankdir: across ? 'LR' : 'TB', nodesep: GAP, ranksep: 36 });
  // Dagre keeps nodes in a plain object, where an id such as `constructor` would not be safe.
  const name = (key: string) => `node:${key}`;
  for (const { key } of nodes) graph.setNode(name(key), { ...(bricks?.has(key) ? BRICK : NODE_SIZE) });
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

/** The top left corner of each node by its key, flowing down the pane or across it. */
function arrange(lineage: Lineage, across: boolean): Map<string, Point> {
  const plain = centres(lineage, across);
  const placed = across ? plain : centres(lineage, across, coursesOf(plain));
  const courses = coursesOf(across ? [] : placed);
  const { width, height } = NODE_SIZE;
  return new Map(
    placed.map(({ key, x, y }) => [
      key,
      { x: x - width / 2, y: y - height / 2 + ((courses.get(key) ?? 0) * (height + GAP)) / 2 },
    ]),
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
  const rest = {
    nodes: lineage.nodes.filter(({ key }) => !placed.has(key)),
    edges: lineage.edges.filter(({ from, to }) => !placed.has(from) && !placed.has(to)),
  };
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
