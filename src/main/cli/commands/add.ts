import { resolve } from 'node:path';
import type { Command } from 'commander';
import type { Run } from '../../../shared/run.ts';
import { addFiles } from '../../service/pipelines/add-files.ts';
import { promptDependents } from '../../service/runs/dependents.ts';
import { SourceIndex } from '../../service/watch/source-index.ts';
import { exitCodeOfRuns } from '../exit-code.ts';
import { printNotices, reportRuns } from '../report-runs.ts';
import { tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

interface Options {
  pipeline?: string;
  source?: string;
  account?: string;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<file...>')
    .option('--pipeline <slug>', 'the pipeline to add to (default: spending, or the only one)')
    .option('--source <id>', 'the source to add to, where the pipeline has several')
    .option('--account <name>', 'put the files in the subfolder of this account')
    .option('--json', 'print one line of JSON for each run')
    .action((names: string[], { pipeline, source, account, json }: Options) =>
      withService(command, async ({ context }, stop) => {
        printNotices(context);
        const runs: Run[] = [];
        reportRuns(context, json, (run) => runs.push(run));
        promptDependents(context);

        const paths = names.map((name) => resolve(name));
        const { files, run } = await addFiles(context, { paths, slug: pipeline, source, account }, stop);
        for (const file of files) tell(`In the lake as ${file}`);

        // With no watcher here, the other pipelines that read the same folder are prompted by hand.
        const sources = new SourceIndex(context.lake);
        for (const slug of new Set(files.flatMap((file) => sources.readersOf(file)))) {
          if (slug !== run.pipeline) context.queue.enqueue(slug, { trigger: 'manual' });
        }
        await context.queue.idle();
        process.exitCode = exitCodeOfRuns(runs);
      }),
    );
}
