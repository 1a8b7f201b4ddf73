import type { Lineage } from '../model/lineage.ts';

/** Fewer than this fit side by side. */
const SMALLEST_FAN = 4;

/** Crowds of nodes that read nothing and feed one node alone, as a mapping's lookups do, by the key of that node. */
export function fansOf({ edges }: Lineage): Map<string, string[]> {
  const alone = edges.filter((edge) =>
    edges.every((other) => other === edge || (other.from !== edge.from && other.to !== edge.from)),
  );
  return new Map(
    [...Map.groupBy(alone, ({ to }) => to)]
      .filter(([, fan]) => fan.length >= SMALLEST_FAN)
      .map(([to, fan]) => [to, fan.map(({ from }) => from)]),
  );
}
