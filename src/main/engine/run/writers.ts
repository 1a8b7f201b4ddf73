import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { writeMappedTable } from './mapped/write-table.ts';
import type { Writer } from './writer.ts';

/** What a run of the pipeline executes, in order. */
export function writersOf(config: PipelineConfig): Writer[] {
  return config.analytic_tables.flatMap((table): Writer[] => {
    const mappings = config.mappings.filter(({ analytic_table_id }) => analytic_table_id === table.id);
    const nodes = mappings.map(({ id }) => ({ kind: 'mapping' as const, id }));
    return nodes.length > 0
      ? [{ nodes, table: table.id, write: (...given) => writeMappedTable(table, ...given) }]
      : [];
  });
}
