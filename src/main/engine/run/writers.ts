import { lakeGraph } from '../lake/dependencies.ts';
import { inDependencyOrder, type Producer } from '../lake/graph.ts';
import { writeMappedTable } from './mapped/write-table.ts';
import type { RunContext } from './run-context.ts';
import type { Writer } from './writer.ts';

function workOf(producer: Producer): Pick<Writer, 'nodes' | 'write'> {
  const { config, id, kind } = producer;
  switch (producer.kind) {
    case 'mapping': {
      const table = config.analytic_tables.find((one) => one.id === id)!;
      const mappings = config.mappings.filter((one) => one.analytic_table_id === id);
      return {
        nodes: mappings.map((one) => ({ kind, id: one.id })),
        write: (...given) => writeMappedTable(table, ...given),
      };
    }
    case 'promotion':
      return {
        nodes: [{ kind, id }],
        write: async (...given) =>
          (await import('./promotion/write-promotion.ts')).writePromotion(producer, ...given),
      };
    case 'import':
      return {
        nodes: [{ kind, id }],
        write: async (...given) =>
          (await import('../imports/write-import.ts')).writeImport(producer, ...given),
      };
  }
}

/** What a run of the pipeline executes, each after those that it reads. */
export function writersOf({ lake, slug, config }: RunContext): Writer[] {
  const graph = lakeGraph(lake, { slug, config });
  const writers = new Map<Producer, Writer>();
  for (const producer of inDependencyOrder(graph.in(slug), (one) => graph.needs(one))) {
    const needs = graph.needs(producer).flatMap((needed) => writers.get(needed) ?? []);
    writers.set(producer, { table: producer.table, needs, ...workOf(producer) });
  }
  return [...writers.values()];
}
