import { type Command, Option } from 'commander';
import { runQuery } from '../../engine/query/run-query.ts';
import { PRINTERS } from '../print-rows.ts';
import { withLake } from '../with-service.ts';

export function define(command: Command): void {
  command
    .argument('<sql>', 'one SELECT; a table is <pipeline>.<table>, or its bare name where that is unique')
    .addOption(new Option('--format <format>').choices(Object.keys(PRINTERS)).default('table'))
    // A query may begin with a comment, which looks like an option.
    .allowUnknownOption()
    .action((sql: string, { format }: { format: keyof typeof PRINTERS }) =>
      withLake(command, async (lake, stop) => {
        const result = await runQuery(lake, { sql }, stop);
        try {
          await PRINTERS[format](result, stop);
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
        } finally {
          await result.sandbox.close();
        }
      }),
    );
}
