import { valueAt, withValueAt } from '../../../../shared/json/value.ts';
import type { Outline, OutlineOf } from './outline.ts';
import { stringsIn } from './references.ts';

type Mapping = OutlineOf<'mappings'>;
type Table = OutlineOf<'analytic_tables'>;
export type TableColumn = NonNullable<Table['schema']>[number];

const mappingAt = (config: Outline, pointer: string) => valueAt(config, pointer) as Mapping;

export const tableOf = (config: Outline, mapping: Mapping) =>
  config.analytic_tables?.find((table) => table.id === mapping.analytic_table_id);

/** Changes the table that a mapping writes, and every mapping that writes it: they share one set of columns. */
function changeTogether(
  config: Outline,
  pointer: string,
  changeTable: (table: Table) => Table,
  changeMapping: (mapping: Mapping) => Mapping,
): Outline {
  const edited = mappingAt(config, pointer);
  const table = tableOf(config, edited);
  const mappings = config.mappings?.map((each) =>
    each === edited || (table && tableOf(config, each) === table) ? changeMapping(each) : each,
  );
  const analytic_tables = config.analytic_tables?.map((each) => (each === table ? changeTable(each) : each));
  return { ...config, mappings, analytic_tables };
}

const withKeys = (table: Table, change: (keys: string[]) => string[]): Table => ({
  ...table,
  partition_keys: table.partition_keys && change(table.partition_keys),
  dedup_keys: table.dedup_keys && change(table.dedup_keys),
});

function withColumn<Item extends { name?: string }>(items: Item[] = [], item: Item): Item[] {
  return items.some(({ name }) => name === item.name) ? items : [...items, item];
}

/** The table's other mappings give the new column null. */
export function addColumn(config: Outline, pointer: string, column: TableColumn, expr: unknown): Outline {
  const edited = mappingAt(config, pointer);
  return changeTogether(
    config,
    pointer,
    (table) => ({ ...table, schema: withColumn(table.schema, column) }),
    (mapping) => ({
      ...mapping,
      columns: withColumn(mapping.columns, {
        name: column.name,
        expr: mapping === edited ? expr : { kind: 'null' },
      }),
    }),
  );
}

export function removeColumn(config: Outline, pointer: string, name: string): Outline {
  const without = <Item extends { name?: string }>(items?: Item[]) =>
    items?.filter((item) => item.name !== name);
  return changeTogether(
    config,
    pointer,
    (table) => ({
      ...withKeys(table, (keys) => keys.filter((key) => key !== name)),
      schema: without(table.schema),
    }),
    (mapping) => ({ ...mapping, columns: without(mapping.columns) }),
  );
}

/** `where` reads the mapping's own columns, and only a `col` node has a `name`. */
function renameInWhere(where: unknown, from: string, to: string): unknown {
  return [...stringsIn(where)]
    .filter(([path, name]) => path.endsWith('/name') && name.toLowerCase() === from.toLowerCase())
    .reduce((node, [path]) => withValueAt(node, path, to), where);
}

export function renameColumn(config: Outline, pointer: string, from: string, to: string): Outline {
  const renamed = <Item extends { name?: string }>(items?: Item[]) =>
    items?.map((item) => (item.name === from ? { ...item, name: to } : item));
  return changeTogether(
    config,
    pointer,
    (table) => ({
      ...withKeys(table, (keys) => keys.map((key) => (key === from ? to : key))),
      schema: renamed(table.schema),
    }),
    (mapping) => ({
      ...mapping,
      columns: renamed(mapping.columns),
      where: renameInWhere(mapping.where, from, to),
    }),
  );
}

export function orderColumns(config: Outline, pointer: string, names: (string | undefined)[]): Outline {
  const place = ({ name }: { name?: string }) => (names.includes(name) ? names.indexOf(name) : names.length);
  const ordered = <Item extends { name?: string }>(items?: Item[]) =>
    items?.toSorted((a, b) => place(a) - place(b));
  return changeTogether(
    config,
    pointer,
    (table) => ({ ...table, schema: ordered(table.schema) }),
    (mapping) => ({ ...mapping, columns: ordered(mapping.columns) }),
  );
}

export function retypeColumn(config: Outline, pointer: string, { name, type, scale }: TableColumn): Outline {
  const retyped = (column: TableColumn) => (column.name === name ? { ...column, type, scale } : column);
  return changeTogether(
    config,
    pointer,
    (table) => ({ ...table, schema: withColumn(table.schema, { name }).map(retyped) }),
    (mapping) => mapping,
  );
}
