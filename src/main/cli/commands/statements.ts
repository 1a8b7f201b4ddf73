import type { Command } from 'commander';
import type { StatementSummary } from '../../../shared/api/statements.ts';
import { BALANCE_NAMES, describeFates } from '../../../shared/statement-words.ts';
import { addPipelineOption, lakeOverview } from '../find-statements.ts';
import { print, printColumns, printJson, printProblem, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

const toRow = ({ id, name, inFolder, accounts, days, fates, balances, problem }: StatementSummary) => [
  id,
  inFolder ? name : `${name} (kept copy)`,
  accounts.join(', '),
  days ? `${days.from} to ${days.to}` : '',
  problem ? 'Held back' : BALANCE_NAMES[balances],
  describeFates(fates),
];

export function define(command: Command): void {
  addPipelineOption(command).option('--json', 'print an array of objects');
  command.action(({ json }: { json?: boolean }) =>
    withService(command, async (service) => {
      const { statements, forgotten } = await lakeOverview(service, command);
      if (json) return printJson(statements);
      if (statements.length === 0) tell('No statements yet. Add one with: tarn add FILE');
      else printColumns([['ID', 'FILE', 'ACCOUNT', 'DATES', 'STATE', 'LINES'], ...statements.map(toRow)]);
      for (const { file } of forgotten) print(`Forgotten, and still in the folder: ${file}`);
      for (const { problem } of statements) if (problem) printProblem(problem);
    }),
  );
}
