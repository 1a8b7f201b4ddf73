import type { Command } from 'commander';
import { printNotices, reportRuns } from '../report-runs.ts';
import { tell } from '../terminal.ts';
import { untilStopped, withService } from '../with-service.ts';

export function define(command: Command): void {
  command.option('--json', 'print one line of JSON for each run').action(({ json }: { json?: boolean }) =>
    withService(command, async (service, stop) => {
      reportRuns(service.context, json);
      await service.start();
      printNotices(service.context);
      await service.context.queue.idle();
      if (!stop.aborted) tell('watching');
      await untilStopped(stop);
    }),
  );
}
