import { type ConfigNode, declaredNodes, layoutKey } from './nodes.ts';
import type { Outline } from './outline.ts';
import { type Reference, references } from './references.ts';

export interface LineageNode extends ConfigNode {
  /** Unique in the graph, even where two nodes wrongly share an id. */
  key: string;
}

export interface Lineage {
  nodes: LineageNode[];
  edges: { from: string; to: string }[];
}

function targetId({ kind, id }: Reference, slug: string): string {
  if (kind === 'lookup') return id.split('.')[0]!;
  return id.startsWith(`${slug}.`) ? id.slice(slug.length + 1) : id;
}

/** A table needs no declaration when a promotion or an import writes it, or another pipeline has it. */
const needsNoDeclaration = ({ kind, direction, owner }: Reference, id: string) =>
  kind === 'table' && (id.includes('.') || (direction === 'writes' && owner.kind !== 'mapping'));

export function lineageOf(config: Outline, slug: string): Lineage {
  const nodes: LineageNode[] = [];
  const add = (node: ConfigNode) => {
    const key = layoutKey(config, node);
    nodes.push({ ...node, key: !key || nodes.some((other) => other.key === key) ? node.pointer : key });
  };
  const target = (reference: Reference) =>
    nodes.find((node) => node.kind === reference.kind && node.id === targetId(reference, slug));

  declaredNodes(config).forEach(add);
  const all = references(config);
  for (const reference of all) {
    const id = targetId(reference, slug);
    if (!target(reference) && needsNoDeclaration(reference, id)) {
      add({ kind: 'table', id, name: id.split('.').at(-1)!, pointer: reference.pointer });
    }
  }
  const edges = new Map<string, Lineage['edges'][number]>();
  for (const reference of all) {
    const other = target(reference)?.key;
    if (!other) continue;
    const own = nodes.find((node) => node.pointer === reference.owner.pointer)!.key;
    const edge = reference.direction === 'reads' ? { from: other, to: own } : { from: own, to: other };
    edges.set(JSON.stringify(edge), edge);
  }
  return { nodes, edges: [...edges.values()] };
}
