import { jsonPointer } from '../../../../shared/problem.ts';
import { isWithin } from '../../../../shared/json/value.ts';
import type { ListKey, Outline } from './outline.ts';

export type NodeKind = 'source' | 'import' | 'lookup' | 'mapping' | 'promotion' | 'table';

interface KindEntry {
  list: ListKey;
  idKey: 'id' | 'dataset_id';
  label: string;
  help: string;
}

export const NODE_KINDS: Record<NodeKind, KindEntry> = {
  source: { list: 'source_containers', idKey: 'id', label: 'Source', help: 'A folder of raw files' },
  import: {
    list: 'imports',
    idKey: 'id',
    label: 'Import',
    help: 'Rows fetched from an address or a database',
  },
  lookup: {
    list: 'lookup_mappings',
    idKey: 'id',
    label: 'Lookup',
    help: 'Rules that turn one value into another',
  },
  mapping: {
    list: 'mappings',
    idKey: 'id',
    label: 'Mapping',
    help: "Formulas from a source's columns to a table's",
  },
  promotion: {
    list: 'promotions',
    idKey: 'dataset_id',
    label: 'Promotion',
    help: 'Steps that make a new table',
  },
  table: { list: 'analytic_tables', idKey: 'id', label: 'Table', help: 'The columns that mappings write' },
};

export const KIND_NAMES = Object.keys(NODE_KINDS) as NodeKind[];

export interface ConfigNode {
  kind: NodeKind;
  id: string;
  name: string;
  /** Where the config has it. A table that is written but not declared points at its writer's field. */
  pointer: string;
}

export function declaredNodes(config: Outline): ConfigNode[] {
  return KIND_NAMES.flatMap((kind) => {
    const { list, idKey } = NODE_KINDS[kind];
    const items: { id?: string; dataset_id?: string; name?: string }[] = config[list] ?? [];
    return items.map((item, index) => {
      const id = item[idKey] ?? '';
      return { kind, id, name: item.name || id || 'Unnamed', pointer: jsonPointer(list, index) };
    });
  });
}

export const nodeAt = (config: Outline, pointer: string) =>
  declaredNodes(config).find((node) => isWithin(pointer, node.pointer));

export const idsOf = (config: Outline, kind: NodeKind) =>
  declaredNodes(config)
    .filter((node) => node.kind === kind)
    .map((node) => node.id);

/** A node's key in `layout`: its id, with its kind in front where an earlier node has that id too. */
export function layoutKey(config: Outline, { kind, id }: Pick<ConfigNode, 'kind' | 'id'>): string {
  const first = declaredNodes(config).find((node) => node.id === id);
  return !first || first.kind === kind ? id : `${kind}:${id}`;
}
