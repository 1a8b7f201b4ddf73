import type { Mapping } from '../../../shared/config/mapping.ts';
import type { Source } from '../../../shared/config/source.ts';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { Findings, unknownName } from '../compile/config-problem.ts';
import type { Column } from '../compile/data-type.ts';
import { outwardList } from '../compile/emit-plan.ts';
import { sourceColumns } from '../compile/source-columns.ts';
import { planPromotion } from '../compile/steps/plan-promotion.ts';
import { stack } from '../compile/steps/stack.ts';
import type { Duck } from '../duck.ts';
import { inputsOf, producersOf } from '../lake/graph.ts';
import { withFileRows } from '../lake/lookup-files.ts';
import type { PromotionProducer } from '../validate/foresight.ts';
import type { Draft } from '../validate/salvage.ts';
import { checkConfig } from '../validate/validate-config.ts';
import { dedupMapped } from './mapped/combine.ts';
import { checkAssertions, evaluate } from './mapped/evaluate.ts';
import { mappingJob } from './mapped/job.ts';
import { runProblem } from './failure.ts';
import type { Observer, RunContext } from './run-context.ts';
import { withSession } from './session.ts';
import { Sources } from './sources.ts';
import { executeSteps } from './stored/execute.ts';
import { Inputs } from './stored/inputs.ts';

export interface PreviewRequest {
  lake: string;
  slug: string;
  /** The config as it stands in the editor. */
  text: string;
  /** `step` is how many steps to apply: all if not given. */
  target: { kind: 'source' | 'mapping' | 'promotion' | 'import'; id: string; step?: number };
}

export interface Preview {
  db: Duck;
  /** A query for the rows that the start of the input gives. */
  sql: string;
  columns: Column[];
  /** What a run would hold back or fail on. */
  problems: Problem[];
}

type Rows = Omit<Preview, 'db'>;

const rowsOf = (from: string, columns: Column[], problems: Iterable<Problem>): Rows => ({
  sql: `SELECT ${outwardList(columns)} FROM ${from}`,
  columns,
  problems: [...problems],
});

/** Runs an unsaved config's plan on the start of its input. Only a problem on the way to the target stops it. */
export function withPreview<T>(
  { lake, slug, text, target }: PreviewRequest,
  observer: Observer,
  use: (preview: Preview) => Promise<T>,
): Promise<T> {
  const findings = new Findings();
  const draft = checkConfig(lake, slug, text, findings);
  if (!draft) throw new ProblemError(findings.problems[0]!);
  const lookup_mappings = withFileRows(lake, slug, draft.config.lookup_mappings);
  const run = {
    ...observer,
    lake,
    slug,
    runId: 'preview',
    trigger: 'manual' as const,
    config: { ...draft.config, lookup_mappings },
    preview: true,
  };
  return withSession(run, async (session) => {
    try {
      return await use({ db: session.db, ...(await previewOf(session, draft, findings.problems, target)) });
    } catch (cause) {
      observer.signal.throwIfAborted();
      throw new ProblemError(runProblem(cause), { cause });
    }
  });
}

async function previewOf(
  run: RunContext,
  { config, pathOf }: Draft,
  problems: Problem[],
  { kind, id, step }: PreviewRequest['target'],
): Promise<Rows> {
  /** An item that is not in the draft was left out for a problem, if there is one. */
  const sound = <Item extends object>(
    section: Parameters<Draft['pathOf']>[0],
    item: Item | undefined,
  ): Item => {
    const path = item ? `${pathOf(section, item)}/` : `/${section}/`;
    const problem = problems.find((one) => `${one.path}/`.startsWith(path));
    if (problem) throw new ProblemError(problem);
    if (!item) throw unknownName(kind, id, []);
    return item;
  };
  const sourceNamed = (name: string) =>
    sound(
      'source_containers',
      config.source_containers.find((one) => one.id === name),
    );

  if (kind === 'source') return previewSource(run, sourceNamed(id));
  if (kind === 'mapping') {
    const mapping = sound(
      'mappings',
      config.mappings.find((one) => one.id === id),
    );
    sourceNamed(mapping.source_container_id);
    sound(
      'analytic_tables',
      config.analytic_tables.find((one) => one.id === mapping.analytic_table_id),
    );
    return previewMapping(run, mapping);
  }
  const producer = producersOf(run.slug, config).find((one) => one.kind === kind && one.id === id);
  if (producer?.kind === 'promotion')
    return previewPromotion(run, producer, pathOf('promotions', producer.promotion), step);
  if (producer?.kind === 'import') {
    const { previewImport } = await import('../imports/preview-import.ts');
    const { table, columns } = await previewImport(run, producer, pathOf('imports', producer.import), step);
    return rowsOf(table, columns, []);
  }
  return sound<Rows>(kind === 'import' ? 'imports' : 'promotions', undefined);
}

async function previewSource(run: RunContext, source: Source): Promise<Rows> {
  const sources = new Sources(run);
  const { sql, held } = await sources.load(source, (await sources.list(source)).files);
  return rowsOf(`(${sql})`, sourceColumns(source), held.values());
}

async function previewMapping(run: RunContext, mapping: Mapping): Promise<Rows> {
  const job = mappingJob(run.config, mapping);
  const sources = new Sources(run);
  const { files } = await sources.list(job.source);
  const paths = files.map(({ path }) => path);
  const loaded = await sources.load(job.source, files);
  const table = await evaluate(run, job, loaded, files, paths);
  const broken = await checkAssertions(run, job, table, paths).then(
    () => [],
    (error: unknown) => [runProblem(error)],
  );
  await dedupMapped(run, job, table);
  return rowsOf(table, job.shape.columns, [...loaded.held.values(), ...broken]);
}

async function previewPromotion(
  run: RunContext,
  whole: PromotionProducer,
  path: string,
  steps?: number,
): Promise<Rows> {
  const producer = {
    ...whole,
    promotion: { ...whole.promotion, steps: whole.promotion.steps.slice(0, steps) },
  };
  const inputs = new Inputs(run, new Sources(run), producer);
  await inputs.load();
  const plan = planPromotion(
    producer.promotion,
    stack(inputsOf(producer).map((name) => inputs.dataset(name, 'input'))),
    inputs.scope(),
    path,
  )!;
  const { table } = await executeSteps(run, plan, inputs.files.paths);
  return rowsOf(table, plan.relation.columns, inputs.held);
}
