import { z } from 'zod';
import { id } from '../config/names.ts';
import type { Run } from '../run.ts';
import { takes } from './method.ts';

/** How a version differs from the one before it. */
export interface VersionChange {
  /** How many more rows it has; negative for fewer. */
  rows: number;
  /** The folders whose rows were written or removed, such as `year=2026/month=9`. */
  partitions: string[];
  /** Raw files, as paths in the lake. */
  files: Record<'added' | 'changed' | 'removed', string[]>;
}

export interface TableVersion {
  version: number;
  /** ISO time. */
  committed_at: string;
  /** The id of the run that committed it. */
  run: string;
  rows: number;
  restored_from?: number;
  /** False for the current version, and for one that has lost a file. */
  restorable: boolean;
  /** Absent where the version before it is no longer known. */
  change?: VersionChange;
}

export const versionMethods = {
  /** Newest first. */
  'versions.list': takes(z.object({ slug: id, table: id })).gives<TableVersion[]>(),
  /** Commits the version again and pauses the pipeline. The history has it as a run. */
  'versions.restore': takes(z.object({ slug: id, table: id, version: z.int().min(1) })).gives<Run>(),
  /** Ends the pause, and gives the run that follows when it has ended. */
  'pipelines.resume': takes(z.object({ slug: id })).gives<Run>(),
};
