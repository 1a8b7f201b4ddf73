import type { Command } from 'commander';
import type { AccountSummary } from '../../../shared/api/statements.ts';
import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { Run } from '../../../shared/run.ts';
import type { Service } from '../../service/service.ts';
import {
  addPipelineOption,
  changeStatements,
  findStatement,
  type LakeOverview,
  lakeOverview,
} from '../find-statements.ts';
import { print, printJson, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

interface Target {
  slug: string;
  source: string;
  account: string;
}

function printAccount({ name, transactions, statements, covered, gaps }: AccountSummary): void {
  print(`${name}  (transactions: ${transactions}, statements: ${statements.length})`);
  for (const { from, to } of covered) print(`  covered  ${from} to ${to}`);
  for (const { from, to, amount, currency } of gaps) {
    print(
      `  GAP      ${from} to ${to}: ${[amount.toFixed(2), currency].join(' ').trim()} is not accounted for`,
    );
  }
}

function findAccount({ accounts }: LakeOverview, account: string): Target {
  const [found, other] = accounts.filter(({ name }) => name === account);
  if (!found) {
    const hint = suggest(
      account,
      accounts.map(({ name }) => name),
    );
    throw new ProblemError({ code: 'not-found', message: `There is no account "${account}".`, hint });
  }
  if (other && other.slug !== found.slug) {
    const hint = `Add --pipeline ${found.slug} or --pipeline ${other.slug}.`;
    throw new ProblemError({
      code: 'usage',
      message: `More than one pipeline has the account "${account}".`,
      hint,
    });
  }
  return { slug: found.slug, source: found.source, account };
}

export function define(command: Command): void {
  const change = (
    account: string,
    work: (service: Service, target: Target, all: LakeOverview) => Promise<Run>,
  ) => changeStatements(command, (service, all) => work(service, findAccount(all, account), all));

  addPipelineOption(command).option('--json', 'print an array of objects');
  command.action(({ json }: { json?: boolean }) =>
    withService(command, async (service) => {
      const { accounts } = await lakeOverview(service, command);
      if (json) return printJson(accounts);
      if (accounts.length === 0) tell('No accounts yet. Add a statement with: tarn add FILE');
      for (const account of accounts) printAccount(account);
    }),
  );

  command
    .command('rename <account> <name>')
    .description('give an account another name')
    .action((account: string, name: string) =>
      change(account, (service, target) => service.call('accounts.rename', { ...target, name })),
    );

  command
    .command('merge <account> <into>')
    .description('make two accounts one, and count what they share once')
    .action((account: string, into: string) =>
      change(account, (service, target) => service.call('accounts.merge', { ...target, into })),
    );

  command
    .command('split <account> <name> <statement...>')
    .description('move some statements, by id or file, to the account <name>')
    .action((account: string, name: string, typed: string[]) =>
      change(account, (service, target, all) => {
        const own = all.statements.filter(
          ({ slug, accounts }) => slug === target.slug && accounts.includes(account),
        );
        const statements = typed.map((each) => findStatement(service, own, each)[0]!.id);
        return service.call('accounts.split', { ...target, name, statements });
      }),
    );
}
