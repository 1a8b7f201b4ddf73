import { constants, existsSync, realpathSync } from 'node:fs';
import { copyFile } from 'node:fs/promises';
import { dirname, extname, resolve } from 'node:path';
import type { Command } from 'commander';
import { counted } from '../../../shared/counted.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { EXPORT_FORMATS } from '../../../shared/view.ts';
import { quoteName } from '../../engine/compile/quote.ts';
import { lakePath, OWN_FOLDERS } from '../../engine/lake/paths.ts';
import { exportRows } from '../../engine/query/export/export-rows.ts';
import { wholeOf } from '../../engine/query/rowset.ts';
import { runQuery } from '../../engine/query/run-query.ts';
import { tell } from '../terminal.ts';
import { withLake } from '../with-service.ts';

const TABLE_NAME = /^[\w-]+(?:\.[\w-]+)?$/;

const usage = (message: string, hint?: string) => new ProblemError({ code: 'usage', message, hint });

function formatOf(file: string) {
  const format = EXPORT_FORMATS.find((known) => `.${known}` === extname(file).toLowerCase());
  if (!format) throw usage(`The file's name has to end in .${EXPORT_FORMATS.join(', .')}.`);
  return format;
}

function checkTarget(lake: string, file: string, force: boolean): void {
  const folder = dirname(resolve(file));
  if (!existsSync(folder)) throw usage(`There is no folder ${folder}.`);
  const [top] = lakePath(realpathSync(lake), realpathSync(folder)).split('/');
  if (OWN_FOLDERS.some((own) => own === top)) throw usage(`Only Tarn writes in the lake's ${top} folder.`);
  if (!force && existsSync(file)) throw usage(`${file} exists already.`, 'Add --force to replace it.');
}

export function define(command: Command): void {
  command
    .argument('<table-or-sql>', 'a table, named as in a query, or a query')
    .argument('<file>', 'where to write: a name ending in .csv, .parquet or .xlsx')
    .option('--force', 'replace the file if it exists', false)
    .action((what: string, file: string, { force }: { force: boolean }) =>
      withLake(command, async (lake, stop) => {
        const format = formatOf(file);
        checkTarget(lake, file, force);
        const sql = TABLE_NAME.test(what) ? `FROM ${what.split('.').map(quoteName).join('.')}` : what;
        const result = await runQuery(lake, { sql }, stop);
        const rows = await exportRows(result.sandbox, wholeOf(result), format, stop, (made) =>
          copyFile(made, file, force ? 0 : constants.COPYFILE_EXCL),
        ).finally(() => result.sandbox.close());
        tell(`Wrote ${counted(rows, 'row')} to ${file}.`);
      }),
    );
}
