import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { StatementsOverview } from '../../shared/api/statements.ts';
import { suggest } from '../../shared/nearest.ts';
import { ProblemError } from '../../shared/problem.ts';
import type { Run } from '../../shared/run.ts';
import { lakePath } from '../engine/lake/paths.ts';
import type { Service } from '../service/service.ts';
import { exitCodeOfRuns } from './exit-code.ts';
import { reportRuns } from './report-runs.ts';
import { withService } from './with-service.ts';

type InPipeline<Item> = Item & { slug: string };

export type LakeOverview = {
  [Part in keyof StatementsOverview]: InPipeline<StatementsOverview[Part][number]>[];
};

export const addPipelineOption = (command: Command) =>
  command.option('--pipeline <slug>', 'look only in this pipeline');

/** The statements and accounts of the pipeline that the command names, or of all that read bank statements. */
export async function lakeOverview(service: Service, command: Command): Promise<LakeOverview> {
  const { pipeline } = command.optsWithGlobals<{ pipeline?: string }>();
  const slugs = pipeline
    ? [pipeline]
    : (await service.call('pipelines.list', {}))
        .filter(({ sources }) => sources.some(({ format }) => format === 'bank_statement'))
        .map(({ slug }) => slug);
  const all: LakeOverview = { statements: [], accounts: [], forgotten: [] };
  for (const slug of slugs) {
    const { statements, accounts, forgotten } = await service.call('statements.overview', { slug });
    all.statements.push(...statements.map((item) => ({ ...item, slug })));
    all.accounts.push(...accounts.map((item) => ({ ...item, slug })));
    all.forgotten.push(...forgotten.map((item) => ({ ...item, slug })));
  }
  return all;
}

/** Does a command that changes statements or accounts, and reports the runs that follow. */
export function changeStatements(
  command: Command,
  work: (service: Service, all: LakeOverview) => Promise<unknown>,
): Promise<void> {
  return withService(command, async (service) => {
    const lastRuns = new Map<string, Run>();
    reportRuns(service.context, false, (run) => lastRuns.set(run.pipeline, run));
    await work(service, await lakeOverview(service, command));
    process.exitCode = exitCodeOfRuns([...lastRuns.values()]);
  });
}

/** Whether what was typed is this file: its path from here, its path in the lake, or the end of that. */
export const namesFile = (service: Service, typed: string, file: string) =>
  file === lakePath(service.context.lake, resolve(typed)) || `/${file}`.endsWith(`/${typed}`);

/** The statement that an id or a file's name means, once for each pipeline that reads it. */
export function findStatement(service: Service, all: LakeOverview['statements'], typed: string) {
  const named = all.filter(({ id, file }) => id === typed || namesFile(service, typed, file));
  const inFolder = named.filter((statement) => statement.inFolder);
  const found = inFolder.length > 0 ? inFolder : named;
  if (found.length === 0) {
    const hint = suggest(
      typed,
      all.map(({ name }) => name),
    );
    throw new ProblemError({ code: 'not-found', message: `There is no statement "${typed}".`, hint });
  }
  if (found.every(({ id }) => id === found[0]!.id)) return found;
  throw new ProblemError({
    code: 'usage',
    message: `"${typed}" could be any of ${found.length} statements.`,
    hint: ['Give its id:', ...found.map(({ id, file, days }) => `${id}  ${file}  ${days?.from ?? ''}`)].join(
      '\n',
    ),
  });
}
