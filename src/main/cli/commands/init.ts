import type { Command } from 'commander';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { configPath } from '../../engine/lake/paths.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { sourceFolder } from '../../engine/read/list-files.ts';
import { prepareLake } from '../../service/lake/lake-folder.ts';
import { createPipelines } from '../../service/pipelines/create-pipeline.ts';
import {
  DEFAULT_TEMPLATE,
  findTemplate,
  listTemplates,
  templateDir,
} from '../../service/pipelines/templates.ts';
import { explainDiskError } from '../../engine/lake/disk-faults.ts';
import { print } from '../terminal.ts';
import { lakeOf } from '../with-service.ts';

function describe(lake: string, slug: string): void {
  print(`Made the pipeline ${slug}: ${configPath(lake, slug)}`);
  for (const source of loadPipeline(lake, slug).config?.source_containers ?? []) {
    print(`  It reads the files in ${sourceFolder(lake, source)}`);
  }
}

export function define(command: Command): void {
  command
    .option(
      '--template <id>',
      `one of: ${listTemplates()
        .map(({ id }) => id)
        .join(', ')}`,
      DEFAULT_TEMPLATE,
    )
    .option('--name <name>', "the pipeline's name, for a second one from the same template")
    .action(({ template, name }: { template: string; name?: string }) => {
      const lake = lakeOf(command);
      const slugs = listPipelines(templateDir(findTemplate(template).id));
      prepareLake(lake);
      const existing = listPipelines(lake).find((slug) => slugs.includes(slug));
      if (existing && name === undefined)
        return print(`The lake at ${lake} has the pipeline ${existing} already.`);
      try {
        for (const slug of createPipelines(lake, template, name)) describe(lake, slug);
      } catch (error) {
        throw explainDiskError(error, lake);
      }
    });
}
