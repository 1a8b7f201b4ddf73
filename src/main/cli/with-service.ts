import type { Command } from 'commander';
import { CANCELLED, ProblemError } from '../../shared/problem.ts';
import { checkLake } from '../service/lake/lake-folder.ts';
import { absoluteLake, defaultLake } from '../service/lake/location.ts';
import type { Service } from '../service/service.ts';
import { explainDiskError } from '../engine/lake/disk-faults.ts';
import { engine } from './command-engine.ts';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

type Work<Subject, Result> = (subject: Subject, stop: AbortSignal) => Result | Promise<Result>;

export const lakeOf = (command: Command) =>
  absoluteLake(command.optsWithGlobals<{ lake?: string }>().lake ?? defaultLake());

/**
 * Gives `work` the command's lake. Ctrl-C fires `stop` instead of ending the process, which would abort it if a
 * query were under way.
 */
export async function withLake<Result>(command: Command, work: Work<string, Result>): Promise<Result> {
  const lake = lakeOf(command);
  checkLake(lake);
  const stopping = new AbortController();
  const stop = () => stopping.abort();
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    return await work(lake, stopping.signal);
  } catch (error) {
    throw stopping.signal.aborted ? new ProblemError(CANCELLED) : explainDiskError(error, lake);
  }
}

/** Opens the lake's service for `work`, and closes it after. Ctrl-C cancels its calls and runs. */
export async function withService<Result>(command: Command, work: Work<Service, Result>): Promise<Result> {
  // A command that only reads tables starts faster without the service.
  const { Service } = await import('../service/service.ts');
  return withLake(command, async (lake, stop) => {
    const service = new Service(lake, { engine });
    stop.addEventListener('abort', () => service.context.cancelAll());
    try {
      return await work(service, stop);
    } finally {
      await service.close();
    }
  });
}

/** Waits for Ctrl-C. */
export async function untilStopped(stop: AbortSignal): Promise<void> {
  if (!stop.aborted) await new Promise((resolve) => stop.addEventListener('abort', resolve));
}
