import { parentPort } from 'node:worker_threads';
import { CANCELLED, toProblem } from '../../../shared/problem.ts';
import type { Observer } from '../run/run-context.ts';
import { jobs } from './jobs.ts';
import type { FromWorker, JobRequest, ToWorker } from './messages.ts';

const running = new Map<number, AbortController>();
const send = (message: FromWorker) => parentPort?.postMessage(message);

async function answer(id: number, request: JobRequest): Promise<void> {
  const controller = new AbortController();
  const observer: Observer = {
    signal: controller.signal,
    log: (level, message) => send({ kind: 'log', id, level, message }),
    progress: (progress) => send({ kind: 'progress', id, progress }),
  };
  running.set(id, controller);
  try {
    const job = await jobs[request.job]!();
    const result = request.kind === 'start' ? await job(request.input as never, observer) : undefined;
    send({ kind: 'done', id, result });
  } catch (error) {
    send({ kind: 'failed', id, problem: controller.signal.aborted ? CANCELLED : toProblem(error) });
  } finally {
    running.delete(id);
  }
}

parentPort?.on('message', (message: ToWorker) => {
  if (message.kind === 'cancel') running.get(message.id)?.abort();
  else void answer(message.id, message);
});
