import { type Command, InvalidArgumentError } from 'commander';
import type { TableVersion } from '../../../shared/api/versions.ts';
import { describeVersion } from '../../../shared/version-words.ts';
import { findTable } from '../../engine/query/catalog.ts';
import { listVersions } from '../../engine/write/list-versions.ts';
import { localTime, shortId } from '../report-runs.ts';
import { print, printColumns, printJson, printProblem } from '../terminal.ts';
import { withService } from '../with-service.ts';

function parseVersion(text: string): number {
  if (!/^[1-9]\d{0,14}$/.test(text)) throw new InvalidArgumentError('A version is a whole number from 1.');
  return Number(text);
}

function printVersions(versions: TableVersion[]): void {
  printColumns([
    ['VERSION', 'COMMITTED', 'RUN', 'ROWS', 'CHANGE', 'PARTITIONS', 'FILES'],
    ...versions.map((one, index) => {
      const { rows, partitions, cause } = describeVersion(one);
      const mark = index === 0 ? ' (current)' : one.restorable ? '' : ' (lost)';
      const time = localTime(one.committed_at);
      return [
        one.version + mark,
        time,
        shortId(one.run),
        one.rows.toLocaleString('en'),
        rows,
        partitions,
        cause,
      ];
    }),
  ]);
}

export function define(command: Command): void {
  command
    .argument('<table>', 'a table, named as in a query')
    .argument('[version]', 'the version to bring back (default: list them)', parseVersion)
    .option('--json', 'print JSON: the versions, newest first, or the restore as a run')
    .action((typed: string, version: number | undefined, { json }: { json?: boolean }) =>
      withService(command, async (service, stop) => {
        const { lake } = service.context;
        const name = await findTable(lake, typed);
        if (version === undefined) {
          const versions = await listVersions(lake, name, stop);
          return json ? printJson(versions) : printVersions(versions);
        }
        const run = await service.call('versions.restore', { ...name, version });
        if (json) return printJson(run);
        print(`Restored version ${version} of ${name.slug}.${name.table}.`);
        for (const problem of run.problems) printProblem(problem);
      }),
    );
}
