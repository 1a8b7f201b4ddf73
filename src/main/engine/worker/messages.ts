import type { Problem } from '../../../shared/problem.ts';
import type { LogLine, Progress } from '../../../shared/run.ts';

/** `load` only imports a job, ahead of its first use. */
export type JobRequest = { kind: 'start'; job: string; input: unknown } | { kind: 'load'; job: string };

export type ToWorker = (JobRequest | { kind: 'cancel' }) & { id: number };

export type FromWorker =
  | { kind: 'log'; id: number; level: LogLine['level']; message: string }
  | { kind: 'progress'; id: number; progress: Progress }
  | { kind: 'done'; id: number; result: unknown }
  | { kind: 'failed'; id: number; problem: Problem };
