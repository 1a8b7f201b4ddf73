import type { Import } from '../../../shared/config/import.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { Promotion } from '../../../shared/config/promotion.ts';
import type { Source } from '../../../shared/config/source.ts';
import type { Step } from '../../../shared/config/step.ts';

export type Dataset = { kind: 'source'; source: Source } | { kind: 'table'; slug: string; table: string };

/** Whatever writes a table: its mappings together, a promotion, or an import. */
export type Producer = { slug: string; id: string; table: string; config: PipelineConfig } & (
  | { kind: 'mapping' }
  | { kind: 'promotion'; promotion: Promotion }
  | { kind: 'import'; import: Import }
);

export function producersOf(slug: string, config: PipelineConfig): Producer[] {
  const mapped = config.analytic_tables.filter(({ id }) =>
    config.mappings.some((mapping) => mapping.analytic_table_id === id),
  );
  return [
    ...mapped.map(({ id }): Producer => ({ kind: 'mapping', slug, config, id, table: id })),
    ...config.imports.map((one): Producer => ({
      kind: 'import',
      slug,
      config,
      id: one.id,
      table: one.targetStore,
      import: one,
    })),
    ...config.promotions.map((one): Producer => ({
      kind: 'promotion',
      slug,
      config,
      id: one.dataset_id,
      table: one.conformed_table,
      promotion: one,
    })),
  ];
}

/** An import's transforms may have promotion steps among them. */
export function stepsOf(producer: Producer): Step[] {
  if (producer.kind === 'import')
    return producer.import.transforms.filter((step): step is Step => !('config' in step));
  return producer.kind === 'promotion' ? producer.promotion.steps : [];
}

/** The names of the datasets whose rows go into the first step. */
export function inputsOf(producer: Producer): string[] {
  if (producer.kind === 'import')
    return producer.import.connector.type === 'table' ? [producer.import.connector.config.table] : [];
  if (producer.kind === 'mapping') return [];
  const { source_table, source_tables } = producer.promotion;
  return source_table ? [source_table] : (source_tables ?? []);
}

const targetsOf = (producer: Producer) =>
  stepsOf(producer).flatMap((step) => ('target_dataset' in step ? [step.target_dataset] : []));

export const publishedBy = (producer: Producer) =>
  stepsOf(producer).flatMap((step) => (step.type === 'id_mapping_output' ? [step.mapping_type] : []));

export const mappingsReadBy = (producer: Producer) =>
  stepsOf(producer).flatMap((step) => (step.type === 'id_mapping_join' ? [step.mapping_type] : []));

/** Where a source and a table share a name, an `input` means the source, and a join's `target` the table. */
export function findDataset(reader: Producer, name: string, role: 'input' | 'target'): Dataset | undefined {
  const { slug, config } = reader;
  const dot = name.indexOf('.');
  if (dot !== -1) return { kind: 'table', slug: name.slice(0, dot), table: name.slice(dot + 1) };
  const source = config.source_containers.find(({ id }) => id === name);
  const producers = producersOf(slug, config);
  const table = (
    producers.find((one) => one.table === name) ??
    producers.find((one) => one.kind === 'promotion' && one.id === name)
  )?.table;
  if (source && (role === 'input' || table === undefined || table === reader.table))
    return { kind: 'source', source };
  return table === undefined ? undefined : { kind: 'table', slug, table };
}

export const datasetsOf = (producer: Producer): Dataset[] =>
  [
    ...inputsOf(producer).map((name) => findDataset(producer, name, 'input')),
    ...targetsOf(producer).map((name) => findDataset(producer, name, 'target')),
  ].filter((dataset) => dataset !== undefined);

/** Who writes what, and who must go first, across a lake. Other pipelines are read only when a name leads there. */
export class Graph {
  readonly #slugs: () => string[];
  readonly #configOf: (slug: string) => PipelineConfig | undefined;
  readonly #producers = new Map<string, Producer[]>();

  constructor(slugs: () => string[], configOf: (slug: string) => PipelineConfig | undefined) {
    this.#slugs = slugs;
    this.#configOf = configOf;
  }

  in(slug: string): Producer[] {
    if (!this.#producers.has(slug)) {
      const config = this.#configOf(slug);
      this.#producers.set(slug, config ? producersOf(slug, config) : []);
    }
    return this.#producers.get(slug)!;
  }

  all = () => this.#slugs().flatMap((slug) => this.in(slug));
  writersOf = (slug: string, table: string) => this.in(slug).filter((producer) => producer.table === table);
  publishersOf = (type: string) => this.all().filter((producer) => publishedBy(producer).includes(type));

  /** What a producer reads from. It may read an id mapping that it publishes itself. */
  needs(producer: Producer): Producer[] {
    const tables = datasetsOf(producer).flatMap((dataset) =>
      dataset.kind === 'table' ? this.writersOf(dataset.slug, dataset.table) : [],
    );
    const publishers = mappingsReadBy(producer).flatMap(this.publishersOf);
    return [...new Set([...tables, ...publishers.filter((other) => other !== producer)])];
  }

  /** The way from a producer back to itself, if there is one. */
  cycleThrough(start: Producer): Producer[] | undefined {
    const ways = new Map([[start, [start]]]);
    for (const [producer, way] of ways) {
      for (const needed of this.needs(producer)) {
        if (needed === start) return [...way, start];
        if (!ways.has(needed)) ways.set(needed, [...way, needed]);
      }
    }
    return undefined;
  }
}

/** The items with each after those that it needs, and otherwise as given. A cycle is cut where it is entered. */
export function inDependencyOrder<Item>(
  items: readonly Item[],
  needs: (item: Item) => readonly Item[],
): Item[] {
  const entered = new Set<Item>();
  const ordered: Item[] = [];
  const visit = (item: Item) => {
    if (entered.has(item)) return;
    entered.add(item);
    needs(item).forEach(visit);
    if (items.includes(item)) ordered.push(item);
  };
  items.forEach(visit);
  return ordered;
}
