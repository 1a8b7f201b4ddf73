import { readFileSync } from 'node:fs';
import type { ImportSample } from '../../../shared/api/imports.ts';
import type { Import } from '../../../shared/config/import.ts';
import { pipelineConfig } from '../../../shared/config/pipeline.ts';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { fetchBody } from '../../connectors/fetch-body.ts';
import { type Body, FetchLog } from '../../connectors/fetch-log.ts';
import { Findings } from '../compile/config-problem.ts';
import { type Column, NULL } from '../compile/data-type.ts';
import { outwardList } from '../compile/emit-plan.ts';
import { ORIGIN } from '../compile/expr.ts';
import { scan } from '../compile/plan.ts';
import { quoteColumn } from '../compile/quote.ts';
import { inputsOf } from '../lake/graph.ts';
import { configPath } from '../lake/paths.ts';
import { pageOf } from '../query/page.ts';
import { runProblem } from '../run/failure.ts';
import type { Observer, RunContext } from '../run/run-context.ts';
import { withSession } from '../run/session.ts';
import { Sources } from '../run/sources.ts';
import { executeSteps } from '../run/stored/execute.ts';
import { Inputs } from '../run/stored/inputs.ts';
import { readDraft } from '../validate/salvage.ts';
import { emptySql } from '../write/table-files.ts';
import { loadBody } from './load-body.ts';
import { type ImportProducer, planImport } from './plan-import.ts';

const ROWS_READ = 10_000;
const ROWS_SHOWN = 100;
const NO_COLUMNS: Column[] = [{ name: 'id', type: NULL }];

/** The start of an import's input, and the function that applies some of its transforms to it. */
async function firstRows(run: RunContext, producer: ImportProducer, body: Body | undefined) {
  const inputs = new Inputs(run, new Sources(run), producer);
  await inputs.load();
  const input = body
    ? await loadBody(run, body, inputs.files.add(['']))
    : inputs.dataset(inputsOf(producer)[0]!, 'input');
  const columns = input?.columns ?? NO_COLUMNS;
  const sql =
    input?.kind === 'scan' ? `FROM (${input.sql}) LIMIT ${ROWS_READ}` : emptySql([...columns, ORIGIN]);
  const { table, rows } = await run.db.keep(sql);
  async function transformed(steps: number | undefined, path: string) {
    const config = {
      ...producer.import,
      transforms: input ? producer.import.transforms.slice(0, steps) : [],
    };
    const plan = planImport(config, scan(columns, `FROM ${table}`), inputs.scope(), path)!;
    return {
      table: (await executeSteps(run, plan, inputs.files.paths)).table,
      columns: plan.relation.columns,
    };
  }
  return { rows, transformed };
}

/** The editor's preview connects to nothing: it reads the newest fetch that the lake keeps. */
export async function previewImport(run: RunContext, producer: ImportProducer, path: string, steps?: number) {
  const log = new FetchLog(run.lake, run.slug, producer.id);
  const isFetched = producer.import.connector.type !== 'table';
  const entry = isFetched ? log.entry(log.length()) : undefined;
  if (isFetched && !entry) {
    const hint = 'Test its connection or fetch it on the Imports tab.';
    throw new ProblemError({
      code: 'not-fetched',
      message: `${producer.id} has not been fetched yet.`,
      hint,
    });
  }
  const body = entry && { path: log.bodyPath(entry), format: entry.format };
  return (await firstRows(run, producer, body)).transformed(steps, path);
}

export interface SampleRequest {
  lake: string;
  slug: string;
  draft: Import;
  /** Secrets that were typed into the draft, by name. */
  given: Record<string, string>;
}

/** "Test connection". If the transforms do not fit the rows, it says so and shows the rows as they came. */
export function sampleImport(
  { lake, slug, draft, given }: SampleRequest,
  observer: Observer,
): Promise<ImportSample> {
  const saved = readDraft(readFileSync(configPath(lake, slug), 'utf8'), new Findings());
  const config = saved?.config ?? pipelineConfig.parse({ version: 1 });
  const producer: ImportProducer = {
    kind: 'import',
    slug,
    config,
    id: draft.id,
    table: draft.targetStore,
    import: draft,
  };
  const warnings: Problem[] = [];
  const log: Observer['log'] = (level, message) =>
    level === 'warn' && warnings.push({ code: 'fetch', message });
  const session = {
    ...observer,
    lake,
    slug,
    config,
    runId: 'preview',
    trigger: 'manual' as const,
    preview: true,
  };

  return withSession(session, async (run) => {
    const { connector } = draft;
    const options = { ...observer, log, lake, slug, given, dir: run.workDir(), sample: ROWS_SHOWN };
    const body = connector.type === 'table' ? undefined : await fetchBody(connector, options);
    const { rows, transformed } = await firstRows(run, producer, body);
    const { table, columns } = await transformed(undefined, '').catch((error: unknown) => {
      warnings.push(runProblem(error));
      return transformed(0, '');
    });
    const from = `FROM ${table} LIMIT ${ROWS_SHOWN}`;
    const cells = columns.map(({ name }) => `${quoteColumn(name)}::VARCHAR`);
    const text = await run.db.rows<{ cells: (string | null)[] }>(
      `SELECT [${cells.join(', ')}] AS cells ${from}`,
    );
    const page = await pageOf(run.db, `SELECT ${outwardList(columns)} ${from}`, run.workDir());
    return { page, text: text.map((row) => row.cells), fetched: rows, warnings };
  });
}
