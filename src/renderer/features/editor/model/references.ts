import { jsonPointer } from '../../../../shared/problem.ts';
import { isObject, valueAt } from '../../../../shared/json/value.ts';
import { declaredNodes, idsOf, type ConfigNode, type NodeKind } from './nodes.ts';
import type { Outline } from './outline.ts';

/** A place where one node names another. The graph's edges and renaming both come from these. */
export interface Reference {
  owner: ConfigNode;
  pointer: string;
  direction: 'reads' | 'writes';
  kind: NodeKind;
  /** For a lookup's child, `parent.child`; for another pipeline's table, `<slug>.<table>`. */
  id: string;
}

type Field = [path: RegExp, direction: Reference['direction'], names: NodeKind | 'input' | 'target'];

const FIELDS: Partial<Record<NodeKind, Field[]>> = {
  mapping: [
    [/^\/source_container_id$/, 'reads', 'source'],
    [/\/lookup_id$/, 'reads', 'lookup'],
    [/^\/analytic_table_id$/, 'writes', 'table'],
  ],
  promotion: [
    [/^\/(source_table|source_tables\/\d+)$/, 'reads', 'input'],
    [/^\/steps\/\d+\/target_dataset$/, 'reads', 'target'],
    [/^\/conformed_table$/, 'writes', 'table'],
  ],
  import: [
    [/^\/connector\/config\/table$/, 'reads', 'table'],
    [/^\/transforms\/\d+\/target_dataset$/, 'reads', 'target'],
    [/^\/targetStore$/, 'writes', 'table'],
  ],
};

/** Every string under a value, with the JSON Pointer to it. */
export function* stringsIn(value: unknown, pointer = ''): Generator<[pointer: string, text: string]> {
  if (typeof value === 'string') yield [pointer, value];
  if (!isObject(value) && !Array.isArray(value)) return;
  for (const [key, inner] of Object.entries(value)) yield* stringsIn(inner, pointer + jsonPointer(key));
}

/** Declared tables, and those that promotions and imports write without declaring them. */
export function tableIds(config: Outline): string[] {
  const written = [
    ...(config.promotions ?? []).map((promotion) => promotion.conformed_table),
    ...(config.imports ?? []).map((each) => each.targetStore),
  ];
  return [...new Set([...idsOf(config, 'table'), ...written])].filter((id) => id !== undefined);
}

/** Where a source and a table share a name, a promotion reads the source, and a step joins the table. */
export function datasetKind(config: Outline, id: string, role: 'input' | 'target'): NodeKind {
  const isSource = idsOf(config, 'source').includes(id);
  if (isSource && role === 'input') return 'source';
  if (tableIds(config).includes(id)) return 'table';
  if (idsOf(config, 'promotion').includes(id)) return 'promotion';
  return isSource ? 'source' : 'table';
}

export function references(config: Outline): Reference[] {
  return declaredNodes(config).flatMap((owner) => {
    const fields = FIELDS[owner.kind];
    if (!fields) return [];
    return [...stringsIn(valueAt(config, owner.pointer))].flatMap(([path, id]) => {
      const field = fields.find(([pattern]) => pattern.test(path));
      if (!field || !id) return [];
      const [, direction, names] = field;
      const kind = names === 'input' || names === 'target' ? datasetKind(config, id, names) : names;
      return [{ owner, pointer: owner.pointer + path, direction, kind, id }];
    });
  });
}

interface LookupTree {
  id?: string;
  children?: LookupTree[];
}

/** The ids by which formulas name lookups and their children, by JSON Pointer. */
export function lookupAddresses(config: Outline): Map<string, string> {
  const walk = (lookups: LookupTree[] = [], at: string, prefix: string): [string, string][] =>
    lookups.flatMap(({ id = '', children }, index) => [
      [`${at}/${index}`, prefix + id],
      ...walk(children, `${at}/${index}/children`, `${prefix}${id}.`),
    ]);
  return new Map(walk(config.lookup_mappings, '/lookup_mappings', ''));
}
