import { type Command, InvalidArgumentError } from 'commander';
import { startServer } from '../../server/server.ts';
import { prepareFirstStart } from '../../service/lake/first-start.ts';
import { print } from '../terminal.ts';
import { lakeOf, untilStopped, withService } from '../with-service.ts';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}

export function define(command: Command): void {
  command.option('--port <number>', 'the port to listen on; 0 picks a free one', parsePort, 0);
  command.action(({ port }: { port: number }) => {
    const isNew = prepareFirstStart(lakeOf(command));
    return withService(command, async (service, stop) => {
      const server = await startServer(service, port);
      try {
        await service.start({ screen: true });
        if (isNew) await service.context.queue.idle();
        print(server.url);
        await untilStopped(stop);
      } finally {
        await server.close();
      }
    });
  });
}
