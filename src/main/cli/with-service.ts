import type { Command } from 'commander';
import { absoluteLake, defaultLake } from '../service/lake/location.ts';
import { Service } from '../service/service.ts';
import { explainDiskError } from '../store/disk.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

export const lakeOf = (command: Command) =>
  absoluteLake(command.optsWithGlobals<{ lake?: string }>().lake ?? defaultLake());

/**
 * Opens the command's lake for `work`, and closes it after. Ctrl-C fires `stop` and cancels what is running
 * instead of ending the process, which would abort it if a query were under way.
 */
export async function withService<Result>(
  command: Command,
  work: (service: Service, stop: AbortSignal) => Result | Promise<Result>,
): Promise<Result> {
  const service = new Service(lakeOf(command));
  const stopping = new AbortController();
  const stop = () => {
    stopping.abort();
    service.context.cancelAll();
  };
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await work(service, stopping.signal);
  } catch (error) {
    throw explainDiskError(error, service.context.lake);
  } finally {
    await service.close();
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

/** Waits for Ctrl-C. */
export async function untilStopped(stop: AbortSignal): Promise<void> {
  if (!stop.aborted) await new Promise((resolve) => stop.addEventListener('abort', resolve));
}
