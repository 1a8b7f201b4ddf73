import type { PreviewTarget } from '../../../../shared/api/editor.ts';
import { type ConfigNode, nodeAt } from '../model/nodes.ts';
import type { Outline } from '../model/outline.ts';
import { datasetKind, references } from '../model/references.ts';

/** A table shows the rows of its first writer, and a lookup those of the first mapping that uses it. */
function nodeWithRows(config: Outline, node: Pick<ConfigNode, 'kind' | 'id'>): PreviewTarget | undefined {
  if (node.kind !== 'table' && node.kind !== 'lookup') return { kind: node.kind, id: node.id };
  const user = references(config).find(
    ({ kind, id, direction }) =>
      kind === node.kind &&
      (kind === 'lookup' ? id.split('.')[0] === node.id : id === node.id && direction === 'writes'),
  );
  return user && nodeWithRows(config, user.owner);
}

/** The place of the step that a JSON Pointer is in, counted from 0. */
export function stepAt(pointer: string): number | undefined {
  const index = /^\/(?:promotions|imports)\/\d+\/(?:steps|transforms)\/(\d+)/.exec(pointer)?.[1];
  return index === undefined ? undefined : Number(index);
}

/** The rows to show for a place in the config: those after the step, or the node, that it is in. */
export function targetAt(config: Outline, pointer: string): PreviewTarget | undefined {
  const node = nodeAt(config, pointer);
  const target = node && nodeWithRows(config, node);
  const step = stepAt(pointer);
  return target && step !== undefined ? { ...target, steps: step + 1 } : target;
}

/** The rows of what a step names as a dataset. */
export const datasetTarget = (config: Outline, id: string) =>
  nodeWithRows(config, { kind: datasetKind(config, id, 'target'), id });
