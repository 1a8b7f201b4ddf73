import { writeFileSync } from 'node:fs';
import { parse, resolve } from 'node:path';
import type { Command } from 'commander';
import { ProblemError } from '../../../shared/problem.ts';
import { bundleName, exportBundle } from '../../service/editor/bundle.ts';
import type { Service } from '../../service/service.ts';
import { print, printColumns, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

async function list(service: Service): Promise<void> {
  const pipelines = await service.call('pipelines.list', {});
  printColumns(
    pipelines.map(({ slug, name, tables }) => [slug, name, tables.map(({ id }) => id).join(', ')]),
  );
}

async function create(service: Service, file: string, name = parse(file).name): Promise<void> {
  const path = resolve(file);
  const { slug } = await service.call('pipelines.createFromFile', { path, name });
  print(slug);
  tell(`Add the file with: tarn add --pipeline ${slug} FILE`);
}

function exportTo(service: Service, slug: string, file = bundleName(slug)): void {
  const bundle = exportBundle(service.context, slug);
  try {
    writeFileSync(file, bundle, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new ProblemError({ code: 'usage', message: `${file} exists already.`, hint: 'Name another file.' });
  }
  print(resolve(file));
}

async function importFrom(service: Service, file: string, options: { name?: string; acceptHosts?: boolean }) {
  const path = resolve(file);
  const { hosts } = await service.call('pipelines.inspectBundle', { path });
  const { slug } = await service.call('pipelines.import', { path, ...options });
  print(slug);
  if (hosts.length === 0) return;
  tell(`It connects to: ${hosts.join('; ')}`);
  if (!options.acceptHosts) tell(`It fetches nothing until you run: tarn imports accept ${slug}`);
}

async function remove(service: Service, slug: string, { yes }: { yes?: boolean }): Promise<void> {
  if (yes) return service.call('pipelines.delete', { slug });
  throw new ProblemError({
    code: 'usage',
    message: `This would delete the config of ${slug} and its tables. Raw files stay.`,
    hint: 'Add --yes to go ahead.',
  });
}

export function define(command: Command): void {
  const serve = (work: (service: Service) => void | Promise<void>) => withService<void>(command, work);
  command
    .command('list', { isDefault: true })
    .description('list the pipelines and their tables')
    .action(() => serve(list));
  command
    .command('new <file> [name]')
    .description("make a pipeline from a CSV, JSON or Parquet file's columns")
    .action((file: string, name?: string) => serve((service) => create(service, file, name)));
  command
    .command('rename <slug> <name>')
    .description('change the name that the app shows')
    .action((slug: string, name: string) =>
      serve((service) => service.call('pipelines.rename', { slug, name })),
    );
  command
    .command('duplicate <slug> <name>')
    .description('make a copy that reads the same folders')
    .action((slug: string, name: string) =>
      serve(async (service) => print((await service.call('pipelines.duplicate', { slug, name })).slug)),
    );
  command
    .command('delete <slug>')
    .description('delete the config and its tables; raw files stay')
    .option('--yes', 'go ahead')
    .action((slug: string, options: { yes?: boolean }) => serve((service) => remove(service, slug, options)));
  command
    .command('export <slug> [file]')
    .description('write the pipeline as one file, with no data and no secret')
    .action((slug: string, file?: string) => serve((service) => exportTo(service, slug, file)));
  command
    .command('import <file>')
    .description('make a pipeline from an exported file')
    .option('--name <name>', 'a name other than its own')
    .option('--accept-hosts', 'let its imports connect at once')
    .action((file: string, options: { name?: string; acceptHosts?: boolean }) =>
      serve((service) => importFrom(service, file, options)),
    );
}
