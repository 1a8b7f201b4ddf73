import type { Source } from '../../../../shared/config/source.ts';
import { type Problem, ProblemError } from '../../../../shared/problem.ts';
import { unknownName } from '../../compile/config-problem.ts';
import { LINES_PER_FILE, ORIGIN } from '../../compile/expr.ts';
import { type Relation, scan } from '../../compile/plan.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import { latestByCode } from '../../compile/steps/id-mapping.ts';
import type { StepScope } from '../../compile/steps/step-scope.ts';
import { digest } from '../../lake/digest.ts';
import {
  type Dataset,
  datasetsOf,
  findDataset,
  inputsOf,
  mappingsReadBy,
  type Producer,
  stepsOf,
} from '../../lake/graph.ts';
import type { SourceFile } from '../../read/source-reader.ts';
import { contentOf } from '../../write/commit.ts';
import { idMappingName, listManifests, type Manifest, readManifest, rowCount } from '../../write/manifest.ts';
import type { RunContext } from '../run-context.ts';
import { Distrusted, type Sources } from '../sources.ts';
import { NotYet } from '../writer.ts';
import { storedMapping } from './id-mappings.ts';
import { OriginFiles } from './origin-files.ts';

const MOST_ROWS_COPIED = 250_000;
const PREVIEW_ROWS = 10_000;

const keyOf = (dataset: Dataset) =>
  dataset.kind === 'source' ? dataset.source.id : `${dataset.slug}.${dataset.table}`;

/** A command line gives only text, which must not change the type of the column that a config's value goes into. */
function typedLike(configured: unknown, given: unknown): unknown {
  if (typeof configured === 'number' && String(Number(given)) === given) return Number(given);
  if (typeof configured === 'boolean' && (given === 'true' || given === 'false')) return given === 'true';
  return given;
}

/** Everything that a promotion or an import reads from the lake: sources, tables, id mappings and the context. */
export class Inputs {
  readonly files = new OriginFiles();
  /** The files of its sources that were held back. */
  readonly held: Problem[] = [];
  readonly #run: RunContext;
  readonly #sources: Sources;
  readonly #reader: Producer;
  readonly #datasets: Map<string, Dataset>;
  readonly #relations = new Map<string, Relation>();
  readonly #trusted: Source[] = [];

  constructor(run: RunContext, sources: Sources, reader: Producer) {
    this.#run = run;
    this.#sources = sources;
    this.#reader = reader;
    this.#datasets = new Map(datasetsOf(reader).map((dataset) => [keyOf(dataset), dataset]));
  }

  get sources(): Source[] {
    return [...this.#datasets.values()].flatMap((dataset) =>
      dataset.kind === 'source' ? [dataset.source] : [],
    );
  }

  get tables(): Manifest[] {
    return [...this.#datasets.values()].flatMap((dataset) =>
      dataset.kind === 'table' ? [this.#manifest(dataset)] : [],
    );
  }

  async sourceFiles(): Promise<SourceFile[]> {
    const files: SourceFile[][] = [];
    for (const source of this.sources) files.push((await this.#sources.list(source)).files);
    return files.flat();
  }

  /** Changes whenever anything that is read has changed. It reads no rows. */
  async signature(): Promise<string> {
    const { slug, table } = this.#reader;
    const others = mappingsReadBy(this.#reader).map((type) =>
      this.#mappingFiles(type, (one) => one.slug !== slug || one.table !== table),
    );
    const context = stepsOf(this.#reader).map(
      (step) => step.type === 'inject_value' && step.value_key !== 'run_id' && this.#context[step.value_key],
    );
    const files = (await this.sourceFiles()).map(({ path, fingerprint }) => [path, fingerprint]);
    const reading = this.sources.map(({ format, schema, csv, on_unreadable }) => [
      format,
      schema,
      csv,
      on_unreadable,
    ]);
    return digest([reading, files, this.tables.map(contentOf), others, context, this.#run.config.taxonomies]);
  }

  /** With `trusting`, a source that is read just once may be left to the query, which `settling` must then run. */
  async load(trusting = false): Promise<void> {
    for (const [key, dataset] of this.#datasets) {
      const relation =
        dataset.kind === 'source'
          ? await this.#loadSource(dataset.source, trusting && this.#isOnlyInput(key))
          : await this.#loadTable(key, this.#manifest(dataset));
      this.#relations.set(key, relation);
    }
  }

  get isTrusting(): boolean {
    return this.#trusted.length > 0;
  }

  /** Runs the query that reads trusted files. Whatever fails it, only a proper load can tell whether they did. */
  async settling<T>(query: () => Promise<T>): Promise<T> {
    const [result] = await Promise.allSettled([query()]);
    for (const source of this.#trusted) {
      this.#sources.checkCurrent((await this.#sources.list(source)).files);
      if (result.status === 'rejected') this.#sources.distrusted.add(source);
    }
    if (result.status === 'fulfilled') return result.value;
    throw this.isTrusting ? new Distrusted() : result.reason;
  }

  dataset(name: string, role: 'input' | 'target'): Relation {
    const dataset = findDataset(this.#reader, name, role);
    if (!dataset) throw unknownName('source or table', name, []);
    const relation = this.#relations.get(keyOf(dataset))!;
    const sampled = this.#run.preview && role === 'input' && relation.kind === 'scan';
    return sampled ? { ...relation, sql: `${relation.sql} LIMIT ${PREVIEW_ROWS}` } : relation;
  }

  /** Whether an input is a table that promotions or imports write. */
  isStored(name: string): boolean {
    const dataset = findDataset(this.#reader, name, 'input');
    return dataset?.kind === 'table' && this.#manifest(dataset).kind === 'stored';
  }

  /** For planning steps, once the inputs are loaded. */
  scope(watch?: StepScope['watch']): StepScope {
    return {
      dataset: (name) => this.dataset(name, 'target'),
      idMapping: (type, own) => {
        const files = this.#mappingFiles(type);
        if (files.length + own.length === 0) throw this.#notWritten(`The id mapping ${type}`);
        return latestByCode([...(files.length > 0 ? [storedMapping(this.#run.lake, files)] : []), ...own]);
      },
      taxonomies: this.#run.config.taxonomies,
      context: this.#context,
      now: new Date(),
      watch,
    };
  }

  get #context() {
    const { config, context, runId, slug } = this.#run;
    const given = Object.entries(context ?? {}).map(([key, value]) => [
      key,
      typedLike(config.context[key], value),
    ]);
    return {
      ...config.context,
      ...Object.fromEntries(given),
      run_id: runId,
      pipeline: slug,
    } as StepScope['context'];
  }

  #mappingFiles(type: string, wanted: (manifest: Manifest) => boolean = () => true) {
    return listManifests(this.#run.lake)
      .filter(wanted)
      .flatMap(({ attachments }) => attachments[idMappingName(type)] ?? []);
  }

  #manifest({ slug, table }: { slug: string; table: string }): Manifest {
    const manifest = readManifest(this.#run.lake, slug, table);
    if (!manifest) throw this.#notWritten(`The table ${slug}.${table}`);
    return manifest;
  }

  /** A run that nobody asked for just waits: the writing of what it needs will prompt another. */
  #notWritten(what: string): Error {
    const message = `${what}, which ${this.#reader.id} reads, has not been written yet.`;
    if (this.#run.trigger !== 'manual') return new NotYet(message);
    return new ProblemError({
      code: 'not-written',
      message,
      hint: 'Run what writes it first. `tarn run` runs all pipelines in order.',
    });
  }

  /** A small table costs more to open than to copy, so one that is read twice is opened once. */
  async #loadTable(key: string, manifest: Manifest): Promise<Relation> {
    const large = rowCount(manifest.parts) > MOST_ROWS_COPIED;
    const relation = this.files.table(this.#run.lake, manifest, large && !this.#run.preview);
    const uses = datasetsOf(this.#reader).filter((dataset) => keyOf(dataset) === key).length;
    if (uses === 1 || relation.kind !== 'scan' || large) return relation;
    return { ...relation, sql: `FROM ${(await this.#run.db.keep(relation.sql)).table}` };
  }

  /** Whether its steps start from a dataset that no step of the pipeline joins and no other promotion reads. */
  #isOnlyInput(key: string): boolean {
    const { promotions } = this.#run.config;
    const all = promotions.flatMap((promotion) =>
      datasetsOf({ ...this.#reader, kind: 'promotion', promotion }),
    );
    const inputs = inputsOf(this.#reader).map((name) => keyOf(findDataset(this.#reader, name, 'input')!));
    return inputs.includes(key) && all.filter((dataset) => keyOf(dataset) === key).length === 1;
  }

  async #loadSource(source: Source, trusting: boolean): Promise<Relation> {
    const { files } = await this.#sources.list(source);
    const numbered = trusting ? await this.#sources.numbered(source, files) : undefined;
    if (numbered) this.#trusted.push(source);
    const loaded = numbered ? { sql: numbered, held: [] } : await this.#sources.load(source, files);
    this.held.push(...loaded.held.values());
    const shift = this.files.add(files.map(({ path }) => path)) * LINES_PER_FILE;
    return scan(
      sourceColumns(source),
      `SELECT * REPLACE (${ORIGIN.name} + ${shift} AS ${ORIGIN.name}) FROM (${loaded.sql})`,
    );
  }
}
