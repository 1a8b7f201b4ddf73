import { Command, CommanderError } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import { toProblem } from '../../shared/problem.ts';
import { engine } from './command-engine.ts';
import { COMMANDS } from './commands.ts';
import { EXIT, exitCodeOf } from './exit-code.ts';
import { printProblem } from './terminal.ts';

const program = new Command('tarn')
  .description('A data lake on your own disk: drop in a file, get a typed Parquet table.')
  .version(manifest.version)
  .option('--lake <dir>', "the lake's folder (default: $TARN_LAKE, else ~/Tarn)")
  .configureHelp({ showGlobalOptions: true })
  .helpCommand(false)
  .exitOverride()
  .hook('preSubcommand', async (_program, command) => {
    const entry = COMMANDS[command.name()]!;
    if (entry.runs) engine.warm('run');
    (await entry.load()).define(command);
  });

for (const [name, { summary }] of Object.entries(COMMANDS)) program.command(name).description(summary);

// A reader that has seen enough, or a terminal that has closed, is no failure and must not end a run half way.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
  });
}

try {
  const args = process.argv.slice(2);
  await program.parseAsync(args[0] === 'help' ? [...args.slice(1), '--help'] : args, { from: 'user' });
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.done : EXIT.usage;
  } else {
    printProblem(toProblem(error));
    process.exitCode = exitCodeOf(toProblem(error));
  }
} finally {
  await engine.close();
}
