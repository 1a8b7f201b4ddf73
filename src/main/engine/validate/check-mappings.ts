import type { Lookup } from '../../../shared/config/lookup.ts';
import type { Table } from '../../../shared/config/mapping.ts';
import { configError, type Findings, requireColumn, unknownName } from '../compile/config-problem.ts';
import { type Column, isFloat, sameName } from '../compile/data-type.ts';
import { tableAssertions } from '../compile/mapping/assertions.ts';
import { lookupsById } from '../compile/mapping/lookup.ts';
import { planMapping } from '../compile/mapping/plan-mapping.ts';
import { scan } from '../compile/plan.ts';
import { declaredColumns, sourceColumns } from '../compile/source-columns.ts';
import type { Draft } from './salvage.ts';

const MOST_PARTITION_KEYS = 2;

export function checkMappings(draft: Draft, findings: Findings): void {
  const { config, pathOf, leftOut } = draft;
  for (const table of config.analytic_tables) checkTable(table, pathOf('analytic_tables', table), findings);
  for (const lookup of config.lookup_mappings)
    checkChildren(lookup, pathOf('lookup_mappings', lookup), findings);

  const lookups = new Map<string, Lookup | undefined>([
    ...[...leftOut].map((id) => [id, undefined] as const),
    ...lookupsById(config.lookup_mappings),
  ]);
  const find = <Item extends { id: string }>(what: string, items: Item[], id: string, path: string) => {
    const found = items.find((item) => item.id === id);
    if (!found && !leftOut.has(id))
      findings.add(
        path,
        unknownName(
          what,
          id,
          items.map((item) => item.id),
        ),
      );
    return found;
  };
  for (const mapping of config.mappings) {
    const path = pathOf('mappings', mapping);
    const source = find(
      'source',
      config.source_containers,
      mapping.source_container_id,
      `${path}/source_container_id`,
    );
    const table = find(
      'table',
      config.analytic_tables,
      mapping.analytic_table_id,
      `${path}/analytic_table_id`,
    );
    const columns = source ? sourceColumns(source) : [];
    planMapping(mapping, scan(columns, ''), table, path, {
      lookups,
      files: [],
      findings,
      anyColumn: columns.length === 0,
    });
  }
}

function checkChildren({ children = [] }: Lookup, path: string, findings: Findings): void {
  findings.noRepeats(
    'lookup',
    children.map(({ id }, index) => [id, `${path}/children/${index}/id`]),
  );
  children.forEach((child, index) => checkChildren(child, `${path}/children/${index}`, findings));
}

function checkTable(table: Table, path: string, findings: Findings): void {
  const columns = declaredColumns(table.schema);
  findings.noRepeats(
    'column',
    columns.map(({ name }, index) => [name, `${path}/schema/${index}/name`]),
  );
  tableAssertions(table, path, findings);
  table.dedup_keys.forEach((key, index) =>
    findings.attempt(`${path}/dedup_keys/${index}`, () => requireColumn(columns, key)),
  );
  if (table.partition_keys.length > MOST_PARTITION_KEYS) {
    findings.add(
      `${path}/partition_keys`,
      configError('partition', `A table has at most ${MOST_PARTITION_KEYS} partition keys.`),
    );
  }
  checkPartitionKeys(table.partition_keys, columns, `${path}/partition_keys`, findings);
}

export function checkPartitionKeys(
  keys: string[],
  columns: Column[],
  path: string,
  findings: Findings,
): void {
  findings.noRepeats(
    'key',
    keys.map((key, index) => [key, `${path}/${index}`]),
  );
  keys.forEach((key, index) =>
    findings.attempt(`${path}/${index}`, () => {
      const { type } = requireColumn(columns, key);
      if (isFloat(type) || ['array', 'map', 'struct', 'binary'].includes(type.kind)) {
        throw configError('partition', `"${key}" is a ${type.kind} column, which cannot be a partition key.`);
      }
      if (!/^[\p{L}\p{N}_][\p{L}\p{N}_ .-]*$/u.test(key)) {
        throw configError(
          'partition',
          `"${key}" cannot name a folder.`,
          'Use letters, digits, spaces, "_", "." and "-".',
        );
      }
    }),
  );
  if (columns.every(({ name }) => keys.some((key) => sameName(key, name)))) {
    findings.add(path, configError('partition', 'At least one column must not be a partition key.'));
  }
}
