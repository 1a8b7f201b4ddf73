import type { Command } from 'commander';
import { exitCodeOfRuns } from '../exit-code.ts';
import { reportRuns } from '../report-runs.ts';
import { withService } from '../with-service.ts';

export function define(command: Command): void {
  command
    .argument('<slug>', 'the paused pipeline')
    .option('--json', 'print the run as one line of JSON')
    .action((slug: string, { json }: { json?: boolean }) =>
      withService(command, async (service) => {
        reportRuns(service.context, json);
        process.exitCode = exitCodeOfRuns([await service.call('pipelines.resume', { slug })]);
      }),
    );
}
