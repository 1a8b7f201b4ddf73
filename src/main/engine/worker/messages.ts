import type { Problem } from '../../../shared/problem.ts';
import type { LogLine, Progress } from '../../../shared/run.ts';

export type ToWorker =
  | { kind: 'start'; id: number; job: string; input: unknown }
  | { kind: 'cancel'; id: number }
  /** Imports a job ahead of its first use. */
  | { kind: 'load'; job: string };

export type FromWorker =
  | { kind: 'log'; id: number; level: LogLine['level']; message: string }
  | { kind: 'progress'; id: number; progress: Progress }
  | { kind: 'done'; id: number; result: unknown }
  | { kind: 'failed'; id: number; problem: Problem };
