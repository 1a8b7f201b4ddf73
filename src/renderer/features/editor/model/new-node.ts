import type { PreviewColumn } from '../../../../shared/api/editor.ts';
import { freeName } from '../../../../shared/free-name.ts';
import { withValueAt } from '../../../../shared/json/value.ts';
import { jsonPointer } from '../../../../shared/problem.ts';
import { type ConfigNode, declaredNodes, idsOf, layoutKey, NODE_KINDS, type NodeKind } from './nodes.ts';
import type { Outline } from './outline.ts';
import { tableIds } from './references.ts';

const freeId = (config: Outline, base: string) =>
  freeName(base, [...declaredNodes(config).map((node) => node.id), ...tableIds(config)]);

function append(config: Outline, kind: NodeKind, node: object): Outline {
  const { list } = NODE_KINDS[kind];
  return { ...config, [list]: [...(config[list] ?? []), node] };
}

interface Surroundings {
  slug: string;
  /** A new node reads the selected one where it can. */
  selected?: ConfigNode;
  /** The columns of the source that a new mapping reads. */
  columns: readonly PreviewColumn[];
}

export const sourceFor = (config: Outline, selected?: ConfigNode) =>
  selected?.kind === 'source' ? selected.id : (idsOf(config, 'source').at(-1) ?? '');

/** A new mapping copies its source's columns into a table of its own, so it gives rows at once. */
function addMapping(config: Outline, id: string, { selected, columns }: Surroundings): Outline {
  const schema = columns.filter(({ type }) => type);
  const table = freeId(config, 'new_table');
  return append(append(config, 'table', { id: table, schema }), 'mapping', {
    id,
    source_container_id: sourceFor(config, selected),
    analytic_table_id: table,
    columns: schema.map(({ name }) => ({ name, expr: { kind: 'col', name } })),
  });
}

const STARTS: Record<
  Exclude<NodeKind, 'mapping'>,
  (id: string, config: Outline, around: Surroundings) => object
> = {
  source: (id, _, { slug }) => ({
    id,
    path_prefix: `pipelines/${slug}/${id}/`,
    schema: [{ name: 'column', type: 'string' }],
  }),
  lookup: (id) => ({ id, match: 'keyword_substring', case_insensitive: true, rows: [] }),
  table: (id) => ({ id, schema: [{ name: 'column', type: 'string' }] }),
  import: (id, config) => ({
    id,
    connector: { type: 'csv', config: { url: '' } },
    targetStore: freeId(config, 'imported'),
  }),
  promotion: (id, config, { selected }) => ({
    dataset_id: id,
    source_table: ['source', 'table'].includes(selected?.kind ?? '')
      ? selected?.id
      : (tableIds(config).at(-1) ?? idsOf(config, 'source').at(-1)),
    conformed_table: freeId(config, 'promoted'),
    steps: [],
  }),
};

export function addNode(config: Outline, kind: NodeKind, around: Surroundings): Outline {
  const id = freeId(config, `new_${kind}`);
  return kind === 'mapping'
    ? addMapping(config, id, around)
    : append(config, kind, STARTS[kind](id, config, around));
}

export function removeNode(config: Outline, node: ConfigNode): Outline {
  const next = withValueAt(config, node.pointer, undefined);
  return config.layout ? withValueAt(next, jsonPointer('layout', layoutKey(config, node)), undefined) : next;
}
