import { z } from 'zod';
import { id } from '../config/names.ts';
import { type LogLine, type Progress, type Run, RUN_STATUSES, TRIGGERS } from '../run.ts';
import { takes } from './method.ts';

export const runMethods = {
  /** Gives the run as queued; `run.changed` tells the rest. */
  'runs.start': takes(z.object({ slug: id, full: z.boolean().default(false) })).gives<Run>(),
  'runs.cancel': takes(z.object({ id: z.string() })).gives(),
  /** Newest first. */
  'runs.list': takes(
    z.object({
      slug: id.optional(),
      status: z.enum(RUN_STATUSES).optional(),
      trigger: z.enum(TRIGGERS).optional(),
      offset: z.int().min(0).default(0),
      limit: z.int().min(1).max(1000).default(100),
    }),
  ).gives<Run[]>(),
  'runs.get': takes(z.object({ id: z.string() })).gives<{ run: Run; log: LogLine[] }>(),
};

export interface RunEvents {
  /** A run was queued, started or ended. */
  'run.changed': Run;
  /** A run that nobody asked for found nothing to do, and has left the history. */
  'run.discarded': { id: string; pipeline: string };
  'run.progress': Progress & { id: string };
  'run.log': LogLine & { id: string };
}
