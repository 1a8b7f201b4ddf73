import type { Command } from 'commander';
import type { ImportStatus } from '../../../shared/api/imports.ts';
import type { JsonObject } from '../../../shared/json/value.ts';
import { describeTiming } from '../../../shared/schedule.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { indexOfImport, writtenImports } from '../../service/imports/written-imports.ts';
import { exitCodeOfRuns } from '../exit-code.ts';
import { reportRuns } from '../report-runs.ts';
import { print, printColumns, printJson, printProblem, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

const ROWS_SHOWN = 10;

interface JsonOption {
  json?: boolean;
}

function listLine({
  pipeline,
  id,
  origin,
  table,
  schedule,
  nextRun,
  history,
}: ImportStatus & { pipeline: string }) {
  const timing = schedule ? `${describeTiming(schedule)}${schedule.enabled ? '' : ' (off)'}` : '';
  const last = history[0] ? `${history[0].at} ${history[0].outcome}` : 'never';
  return [pipeline, id, origin, table, timing, nextRun ?? '', last];
}

const list = (slug: string | undefined, { json }: JsonOption, self: Command) =>
  withService(self, async (service) => {
    const all = [];
    for (const pipeline of slug === undefined ? listPipelines(service.context.lake) : [slug]) {
      const { imports } = await service.call('imports.list', { slug: pipeline });
      all.push(...imports.map((one) => ({ pipeline, ...one })));
    }
    if (json) return printJson(all);
    if (all.length === 0)
      return tell('There are no imports. Add one in the app, or to "imports" in pipeline.json.');
    printColumns([['PIPELINE', 'IMPORT', 'FROM', 'TABLE', 'SCHEDULE', 'NEXT', 'LAST'], ...all.map(listLine)]);
  });

const test = (slug: string, id: string, _: unknown, self: Command) =>
  withService(self, async (service) => {
    const { text } = service.context.configs.read(slug);
    const written = writtenImports(text)[indexOfImport(text, id)] as JsonObject;
    const sample = await service.call('imports.test', { slug, import: written });
    const rows = sample.text.slice(0, ROWS_SHOWN).map((row) => row.map((cell) => (cell ?? '').slice(0, 60)));
    printColumns([sample.page.columns.map(({ name }) => name), ...rows]);
    for (const warning of sample.warnings) printProblem(warning);
    tell(`The connection works. Rows read: ${sample.fetched}. Nothing was kept.`);
  });

const fetchOne = (slug: string, id: string, { json }: JsonOption, self: Command) =>
  withService(self, async ({ context }) => {
    indexOfImport(context.configs.read(slug).text, id);
    reportRuns(context, json);
    process.exitCode = exitCodeOfRuns([await context.queue.run(slug, { trigger: 'manual', fetch: [id] })]);
  });

const history = (slug: string, id: string, { json }: JsonOption, self: Command) =>
  withService(self, async (service) => {
    indexOfImport(service.context.configs.read(slug).text, id);
    const { imports } = await service.call('imports.list', { slug });
    const events = imports.find((one) => one.id === id)?.history ?? [];
    if (json) return printJson(events);
    printColumns(events.map(({ at, trigger, outcome, reason }) => [at, trigger, outcome, reason]));
  });

const accept = (slug: string, { yes }: { yes?: boolean }, self: Command) =>
  withService(self, async (service) => {
    const { unacceptedHosts: hosts } = await service.call('imports.list', { slug });
    if (hosts.length === 0) return tell(`${slug} has no hosts to accept.`);
    for (const host of hosts) print(host);
    if (!yes) return tell(`To let ${slug} connect to these, run again with --yes.`);
    await service.call('imports.accept', { slug, hosts });
    tell(`${slug} may now connect.`);
  });

export function define(command: Command): void {
  const add = (name: string, description: string, isDefault = false) =>
    command.command(name, { isDefault }).description(description);
  add('list [slug]', 'list imports with their next and last fetch', true)
    .option('--json', 'print JSON')
    .action(list);
  add('test <slug> <id>', 'show the first rows, and keep nothing').action(test);
  add('fetch <slug> <id>', 'fetch one import, and run its pipeline')
    .option('--json', 'print JSON')
    .action(fetchOne);
  add('history <slug> <id>', 'list its fetches, newest first').option('--json', 'print JSON').action(history);
  add('accept <slug>', 'list the hosts of a pipeline from a bundle')
    .option('--yes', 'let it connect to them')
    .action(accept);
}
