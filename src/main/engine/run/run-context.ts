import type { ContextValues, PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { Problem } from '../../../shared/problem.ts';
import type { Counts, FinalStatus, LogLine, NodeReport, Progress, Trigger } from '../../../shared/run.ts';
import type { Duck } from '../duck.ts';

export interface RunRequest {
  lake: string;
  slug: string;
  runId: string;
  trigger: Trigger;
  /** Recompute everything, whatever the fingerprints say. */
  full?: boolean;
  /** The imports to fetch first. The others are built from the fetches that the lake has kept. */
  fetch?: 'all' | string[];
  /** Overrides the config's `context`. */
  context?: ContextValues;
}

/** How work in the engine is stopped and followed. */
export interface Observer {
  signal: AbortSignal;
  log(level: LogLine['level'], message: string): void;
  progress(progress: Progress): void;
}

export interface RunOutcome {
  status: FinalStatus;
  counts: Counts;
  problems: Problem[];
  nodes: NodeReport[];
  /** The tables that have a new version. */
  changedTables: string[];
  /** A file that may still be growing was passed over: look again after this long. */
  lookAgainMs?: number;
}

/** How one import's fetch went. */
export interface Fetched {
  ms: number;
  problem?: Problem;
}

/** What every stage of a run, or of a preview, works with. */
export interface RunContext extends RunRequest, Observer {
  config: PipelineConfig;
  db: Duck;
  /** The imports that this run has fetched, by id. */
  fetched?: ReadonlyMap<string, Fetched>;
  /** A preview holds no lock, and must write nothing outside `workDir`. */
  preview: boolean;
  /** A folder for temporary files, made on first use and removed when the work ends. */
  workDir(): string;
}
