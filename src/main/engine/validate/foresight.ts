import { configError, Findings, unknownName } from '../compile/config-problem.ts';
import type { Column } from '../compile/data-type.ts';
import { type Relation, scan } from '../compile/plan.ts';
import { declaredColumns, sourceColumns } from '../compile/source-columns.ts';
import { latestByCode } from '../compile/steps/id-mapping.ts';
import { planPromotion } from '../compile/steps/plan-promotion.ts';
import type { StepsPlan } from '../compile/steps/plan-steps.ts';
import { columnsOfAll, stack } from '../compile/steps/stack.ts';
import type { StepScope } from '../compile/steps/step-scope.ts';
import { inDeclaredTypes } from '../compile/steps/target-table.ts';
import { findDataset, type Graph, inputsOf, type Producer, publishedBy } from '../lake/graph.ts';
import { idMappingName, listManifests, readManifest } from '../write/manifest.ts';

/** Columns that cannot be known yet: those of an import not yet fetched, or of a producer with its own problems. */
class Unknowable extends Error {}

/** Makes a check that may need such columns, and gives undefined if it does. */
export function ifKnowable<T>(check: () => T): T | undefined {
  try {
    return check();
  } catch (error) {
    if (error instanceof Unknowable) return undefined;
    throw error;
  }
}

export type PromotionProducer = Extract<Producer, { kind: 'promotion' }>;

/** Works out the columns of tables and id mappings from the configs that write them, reading no data. */
export class Foresight {
  readonly #lake: string;
  readonly #graph: Graph;
  /** Names of this pipeline that were left out for their shape. */
  readonly #leftOut: ReadonlySet<unknown>;
  readonly #plans = new Map<Producer, StepsPlan | undefined>();

  constructor(lake: string, graph: Graph, leftOut: ReadonlySet<unknown>) {
    this.#lake = lake;
    this.#graph = graph;
    this.#leftOut = leftOut;
  }

  dataset(reader: Producer, name: string, role: 'input' | 'target'): Relation {
    const dataset = findDataset(reader, name, role);
    if (dataset?.kind === 'source') return scan(sourceColumns(dataset.source), '');
    const columns = dataset && this.tableColumns(dataset.slug, dataset.table);
    if (columns) return scan(columns, '');
    if (this.#leftOut.has(name)) throw new Unknowable();
    const tables = this.#graph
      .all()
      .map(({ slug, table }) => (slug === reader.slug ? table : `${slug}.${table}`));
    throw unknownName('source or table', name, [
      ...reader.config.source_containers.map(({ id }) => id),
      ...new Set(tables),
    ]);
  }

  scope(reader: Producer): StepScope {
    return {
      dataset: (name) => this.dataset(reader, name, 'target'),
      idMapping: (type, own) => this.#idMapping(reader, type, own),
      taxonomies: reader.config.taxonomies,
      context: { ...reader.config.context, run_id: '', pipeline: reader.slug },
      checking: true,
    };
  }

  /** Throws Unknowable, or gives undefined after a problem. */
  plan(producer: PromotionProducer, path: string, findings: Findings): StepsPlan | undefined {
    const { promotion } = producer;
    const at = (index: number) =>
      promotion.source_table ? `${path}/source_table` : `${path}/source_tables/${index}`;
    const inputs = inputsOf(producer).map((name, index) =>
      findings.attempt(at(index), () => this.dataset(producer, name, 'input')),
    );
    if (inputs.length === 0)
      findings.add(path, configError('missing', 'A promotion needs a `source_table` or `source_tables`.'));
    if (inputs.length === 0 || !inputs.every((input) => input !== undefined)) return undefined;
    const input = findings.attempt(`${path}/source_tables`, () => stack(inputs));
    const plan = input && planPromotion(promotion, input, this.scope(producer), path, findings);
    return (
      plan &&
      findings.attempt(`${path}/conformed_table`, () => ({
        ...plan,
        relation: inDeclaredTypes(plan.relation, producer),
      }))
    );
  }

  #planOf(producer: Producer): StepsPlan {
    if (producer.kind === 'promotion' && !this.#plans.has(producer)) {
      // The empty entry ends a cycle.
      this.#plans.set(producer, undefined);
      this.#plans.set(producer, this.plan(producer, '', new Findings()));
    }
    const plan = this.#plans.get(producer);
    if (!plan) throw new Unknowable();
    return plan;
  }

  tableColumns(slug: string, table: string): Column[] | undefined {
    const writers = this.#graph.writersOf(slug, table);
    const stored = /^[\w-]+$/.test(slug + table) ? readManifest(this.#lake, slug, table)?.columns : undefined;
    const [first] = writers;
    if (first?.kind === 'mapping')
      return declaredColumns(first.config.analytic_tables.find(({ id }) => id === table)!.schema);
    if (first?.kind === 'promotion')
      return columnsOfAll(writers.map((writer) => this.#planOf(writer).relation.columns));
    // What an import has stored may be older than its config, so it is checked when it runs.
    if (first) throw new Unknowable();
    return stored;
  }

  #idMapping(reader: Producer, type: string, own: Relation[]): Relation {
    const stored = listManifests(this.#lake).flatMap(
      ({ attachments }) => attachments[idMappingName(type)] ?? [],
    );
    const publishers = this.#graph.publishersOf(type).filter((other) => other !== reader);
    const planned = publishers.flatMap((other) =>
      this.#planOf(other).published.filter((one) => one.type === type),
    );
    const all = [
      ...stored.map(({ columns }) => scan(columns, '')),
      ...planned.map(({ mapping }) => scan(mapping.columns, '')),
      ...own,
    ];
    if (all.length > 0) return latestByCode(all);
    if (this.#leftOut.size > 0) throw new Unknowable();
    if (publishedBy(reader).includes(type))
      throw configError(
        'cycle',
        `This step reads the id mapping "${type}" before the step that publishes it.`,
      );
    throw unknownName('id mapping', type, this.#graph.all().flatMap(publishedBy));
  }
}
