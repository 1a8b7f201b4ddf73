import type { Command } from 'commander';
import { describeMirroring, mirrorEndpoint, type MirrorReport } from '../../../shared/mirror.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import { requireSettings } from '../../service/mirror/settings.ts';
import { EXIT, exitCodeOf, exitCodeOfRuns } from '../exit-code.ts';
import { reportRuns } from '../report-runs.ts';
import { print, printColumns, printJson, printProblem, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

interface SetOptions {
  endpoint?: string;
  region?: string;
  folder?: string;
  accessKeyId?: string;
  secret?: string;
  poll?: number;
  publish?: string;
}

function printReport(report: MirrorReport): void {
  print(`mirror: ${describeMirroring(report)}`);
  for (const problem of report.problems) printProblem(problem);
}

function settingsFrom(place: string, { accessKeyId, secret, poll, publish, ...rest }: SetOptions) {
  const [, bucket, prefix] = /^(?:s3:\/\/)?([^/]+)\/?(.*)$/.exec(place) ?? [];
  if (!bucket) throw new ProblemError({ code: 'usage', message: 'Give the bucket as s3://BUCKET/PREFIX.' });
  return {
    endpoint: rest.endpoint,
    region: rest.region,
    bucket,
    prefix,
    folder: rest.folder,
    access_key_id: accessKeyId,
    secret_access_key: accessKeyId && `\${secret:${secret ?? 'S3_SECRET_KEY'}}`,
    poll_minutes: poll,
    publish_prefix: publish,
  };
}

export function define(command: Command): void {
  command
    .command('sync', { isDefault: true })
    .description('pull what changed, run the pipelines that read it, and publish')
    .option('--json', 'print one line of JSON for each run, then one for the mirror')
    .action(({ json }: { json?: boolean }, self: Command) =>
      withService(self, async (service) => {
        const runs: Run[] = [];
        reportRuns(service.context, json, (run) => runs.push(run));
        const report = await service.call('mirror.sync', {});
        (json ? printJson : printReport)(report);
        process.exitCode = Math.max(EXIT.done, exitCodeOfRuns(runs), ...report.problems.map(exitCodeOf));
      }),
    );

  command
    .command('set <s3://bucket/prefix>')
    .description('set up the mirror, replacing its settings')
    .option('--endpoint <url>', 'an S3-compatible server (default: AWS)')
    .option('--region <region>', 'the region (default: us-east-1)')
    .option('--folder <path>', 'the folder of the lake to pull into (default: mirror)')
    .option('--access-key-id <id>', 'leave it out for a public bucket')
    .option('--secret <name>', 'the name of the secret that holds the secret key (default: S3_SECRET_KEY)')
    .option('--poll <minutes>', 'synchronise this often in the app and under tarn watch', Number)
    .option('--publish <prefix>', 'publish warehouse/ under this prefix of the bucket')
    .action(async (place: string, options: SetOptions, self: Command) => {
      await withService(self, (service) => service.call('mirror.save', settingsFrom(place, options)));
      print('Saved the mirror. Try it with "tarn mirror test".');
    });

  command
    .command('test')
    .description('list the first objects, and move nothing')
    .action((_: unknown, self: Command) =>
      withService(self, async (service) => {
        const objects = await service.call('mirror.test', requireSettings(service.context.lake));
        if (objects.length === 0) tell('The bucket answered, and has nothing under the prefix.');
        printColumns(objects.map(({ key, bytes }) => [key, `${bytes} bytes`]));
      }),
    );

  command
    .command('status')
    .description('show the settings and the last synchronisation')
    .action((_: unknown, self: Command) =>
      withService(self, async (service) => {
        const settings = requireSettings(service.context.lake);
        const { last, nextPoll } = await service.call('mirror.status', {});
        print(
          `s3://${settings.bucket}/${settings.prefix} at ${mirrorEndpoint(settings)}, into ${settings.folder}`,
        );
        print(`last: ${last?.at ?? 'never'}, next: ${nextPoll ?? 'not polled'}`);
        if (last) printReport(last);
      }),
    );

  command
    .command('remove')
    .description('forget the mirror; the files that it brought stay')
    .action((_: unknown, self: Command) => withService(self, (service) => service.call('mirror.remove', {})));
}
