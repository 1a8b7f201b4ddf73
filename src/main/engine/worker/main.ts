import { parentPort } from 'node:worker_threads';
import { CANCELLED, toProblem } from '../../../shared/problem.ts';
import { jobs } from './jobs.ts';
import type { FromWorker, ToWorker } from './messages.ts';

const running = new Map<number, AbortController>();
const send = (message: FromWorker) => parentPort?.postMessage(message);

async function start(id: number, name: string, input: unknown): Promise<void> {
  const controller = new AbortController();
  running.set(id, controller);
  try {
    const job = await jobs[name]!();
    const result = await job(input as never, {
      signal: controller.signal,
      log: (level, message) => send({ kind: 'log', id, level, message }),
      progress: (progress) => send({ kind: 'progress', id, progress }),
    });
    send({ kind: 'done', id, result });
  } catch (error) {
    send({ kind: 'failed', id, problem: controller.signal.aborted ? CANCELLED : toProblem(error) });
  } finally {
    running.delete(id);
  }
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.kind === 'start') void start(message.id, message.job, message.input);
  else if (message.kind === 'cancel') running.get(message.id)?.abort();
  // A job that cannot be imported says so when it is started.
  else jobs[message.job]?.().catch(() => {});
});
