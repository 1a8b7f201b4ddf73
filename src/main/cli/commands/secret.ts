import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import { ProblemError } from '../../../shared/problem.ts';
import { print, printColumns, printJson, printProblem, tell } from '../terminal.ts';
import { withService } from '../with-service.ts';

/** A value is never an argument, which the shell's history and other users' `ps` would show. */
async function readValue(name: string): Promise<string> {
  if (!process.stdin.isTTY) return (await text(process.stdin)).replace(/\r?\n$/, '');
  const unseen = new Writable({ write: (_chunk, _encoding, done) => done() });
  const prompt = createInterface({ input: process.stdin, output: unseen, terminal: true });
  tell(`Type or paste the value of ${name}, then press Enter. It is not shown.`);
  return prompt
    .question('')
    .catch(() => '')
    .finally(() => prompt.close());
}

export function define(command: Command): void {
  command
    .command('list', { isDefault: true })
    .description('list the secrets that are stored or wanted, without their values')
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }, self: Command) =>
      withService(self, async (service) => {
        const { secrets, keychain } = await service.call('secrets.list', {});
        if (keychain) printProblem(keychain);
        if (json) return printJson(secrets);
        if (secrets.length === 0) return tell('No secrets are stored or wanted.');
        printColumns([
          ['NAME', 'FROM', 'HOST', 'USED BY'],
          ...secrets.map(({ name, from, host, usedBy }) => [name, from, host ?? '', usedBy.join(', ')]),
        ]);
      }),
    );

  command
    .command('set <name>')
    .description('store a secret in the system keychain; its value is asked for, or read from standard input')
    .option('--host <host>', 'the only host that may be sent it (default: the one that the lake uses it for)')
    .action(async (name: string, { host }: { host?: string }, self: Command) => {
      const value = await readValue(name);
      if (value === '')
        throw new ProblemError({ code: 'usage', message: 'No value was given, so nothing was stored.' });
      const stored = await withService(self, (service) => service.call('secrets.set', { name, value, host }));
      print(`Stored ${name} for ${stored.host}.`);
    });

  command
    .command('remove <name>')
    .description('remove a secret from the system keychain')
    .action(async (name: string, _: unknown, self: Command) => {
      await withService(self, (service) => service.call('secrets.remove', { name }));
      print(`Removed ${name}.`);
    });
}
