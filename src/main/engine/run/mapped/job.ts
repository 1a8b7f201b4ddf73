import type { Mapping, Table } from '../../../../shared/config/mapping.ts';
import type { ExprNode } from '../../../../shared/config/node.ts';
import type { PipelineConfig } from '../../../../shared/config/pipeline.ts';
import type { Source } from '../../../../shared/config/source.ts';
import { Findings } from '../../compile/config-problem.ts';
import { type Column, findColumn, sameName } from '../../compile/data-type.ts';
import { emitPlan } from '../../compile/emit-plan.ts';
import { type Assertion, tableAssertions } from '../../compile/mapping/assertions.ts';
import { lookupsById } from '../../compile/mapping/lookup.ts';
import { type MappingPlan, planMapping } from '../../compile/mapping/plan-mapping.ts';
import { type Relation, scan } from '../../compile/plan.ts';
import { declaredColumns, sourceColumns } from '../../compile/source-columns.ts';
import { digest } from '../../lake/digest.ts';
import type { TableShape } from '../../write/shares.ts';

/** What a run needs to know of one mapping of a valid config. */
export interface MappingJob {
  mapping: Mapping;
  source: Source;
  shape: TableShape;
  assertions: Assertion[];
  dedupKeys: Column[];
  /** Rows with equal dedup keys always fall in the same partition, so the others need not be searched. */
  dedupIsLocal: boolean;
  /** `unique` is checked before dedup, so it needs rows that the table does not keep. */
  needsAllRows: boolean;
  /** It has no `where` and does not ask where a row came from, so it can be evaluated as the files are read. */
  streams: boolean;
  /** Changes whenever the same files would give other rows. */
  signature: string;
  /** The two halves of the signature: the plan over no files, and what else decides the rows. */
  bare: Relation;
  setting: unknown[];
  plan(sourceSql: string, files: readonly string[]): MappingPlan;
}

export function mappedShape(table: Table): TableShape {
  const columns = declaredColumns(table.schema);
  return { columns, partitionKeys: table.partition_keys.map((key) => findColumn(columns, key)!.name) };
}

export function mappingJob(config: PipelineConfig, mapping: Mapping): MappingJob {
  const source = config.source_containers.find(({ id }) => id === mapping.source_container_id)!;
  const table = config.analytic_tables.find(({ id }) => id === mapping.analytic_table_id)!;
  const shape = mappedShape(table);
  const lookups = new Map(lookupsById(config.lookup_mappings));
  const plan = (sql: string, files: readonly string[], now?: Date) =>
    planMapping(mapping, scan(sourceColumns(source), sql), table, '', {
      lookups,
      files,
      now,
      findings: new Findings(),
    });

  const bare = plan('', [], new Date(0));
  const dedupKeys = table.dedup_keys.map((key) => findColumn(shape.columns, key)!);
  const rules = table.schema.map(({ assertions }) => assertions);
  const reading = [source.format, source.schema, source.csv, source.on_unreadable];
  const setting = [shape, dedupKeys, rules, reading];
  return {
    mapping,
    source,
    shape,
    assertions: tableAssertions(table, '', new Findings()),
    dedupKeys,
    dedupIsLocal: shape.partitionKeys.every((key) => followsFrom(mapping, key, dedupKeys, bare.unconverted)),
    needsAllRows: rules.some((rule) => rule?.unique),
    streams:
      !mapping.where && !ASKS_ORIGIN.some((kind) => JSON.stringify(mapping).includes(`"kind":"${kind}"`)),
    signature: digest([emitPlan(bare.relation), ...setting]),
    bare: bare.relation,
    setting,
    plan,
  };
}

/** With `col`, these are the nodes whose value is not a function of their children's. */
const ASKS_ORIGIN: ExprNode['kind'][] = ['sql', 'occurrence', 'source_file', 'source_line'];

/** Whether a column is computed from nothing but the keys. */
function followsFrom(mapping: Mapping, name: string, keys: Column[], unconverted: string[]): boolean {
  if (findColumn(keys, name)) return true;
  const nodeOf = (column: string) => findColumn(mapping.columns, column)!.expr;
  const exact = keys.filter((key) => unconverted.some((other) => sameName(other, key.name)));
  const known = new Set(exact.map((key) => JSON.stringify(nodeOf(key.name))));
  const follows = (value: unknown): boolean =>
    typeof value !== 'object' ||
    value === null ||
    known.has(JSON.stringify(value)) ||
    (!['col', ...ASKS_ORIGIN].includes((value as ExprNode).kind) && Object.values(value).every(follows));
  return follows(nodeOf(name));
}
