import { withValueAt } from '../../../../shared/json/value.ts';
import { layoutKey, NODE_KINDS, nodeAt } from './nodes.ts';
import type { Outline } from './outline.ts';
import { lookupAddresses, references } from './references.ts';

/** Gives the node or child lookup at `pointer` a new id, and makes all that named it follow. */
export function renameNode(config: Outline, slug: string, pointer: string, id: string): Outline {
  const node = nodeAt(config, pointer)!;
  let next = withValueAt(config, `${pointer}/${NODE_KINDS[node.kind].idKey}`, id);
  const [before, after] = [config, next].map((each) => lookupAddresses(each).get(pointer));
  const renamed = (name: string) => {
    if (before !== undefined)
      return `${name}.`.startsWith(`${before}.`) ? after + name.slice(before.length) : name;
    return name === node.id ? id : name === `${slug}.${node.id}` ? `${slug}.${id}` : name;
  };
  for (const reference of references(config)) {
    if (reference.kind === node.kind) next = withValueAt(next, reference.pointer, renamed(reference.id));
  }
  if (!config.layout || pointer !== node.pointer) return next;
  const [oldKey, newKey] = [layoutKey(config, node), layoutKey(next, { ...node, id })];
  const positions = Object.entries(config.layout).map(([key, at]) => [key === oldKey ? newKey : key, at]);
  return { ...next, layout: Object.fromEntries(positions) as Outline['layout'] };
}
