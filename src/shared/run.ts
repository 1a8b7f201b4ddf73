import type { Problem } from './problem.ts';

const FINAL_STATUSES = ['completed', 'attention', 'failed', 'cancelled'] as const;
export const RUN_STATUSES = ['queued', 'running', ...FINAL_STATUSES, 'interrupted'] as const;
export type FinalStatus = (typeof FINAL_STATUSES)[number];
export type RunStatus = (typeof RUN_STATUSES)[number];

/** `start` is the catch-up at launch; `dependency` follows a change in a table that the pipeline reads. */
export const TRIGGERS = ['manual', 'watch', 'start', 'schedule', 'dependency'] as const;
export type Trigger = (typeof TRIGGERS)[number];

/** The work that one run did. */
export interface Counts {
  files_read: number;
  rows_in: number;
  rows_out: number;
  rows_deduped: number;
  /** Rows that a mapping's `where` left out. */
  rows_filtered: number;
  /** Rows that left a table with a changed or removed file. */
  rows_removed: number;
  /** How a promotion's or an import's rows met its table. */
  rows_inserted: number;
  rows_updated: number;
  rows_unchanged: number;
  partitions_written: number;
}

export const NO_COUNTS: Readonly<Counts> = {
  files_read: 0,
  rows_in: 0,
  rows_out: 0,
  rows_deduped: 0,
  rows_filtered: 0,
  rows_removed: 0,
  rows_inserted: 0,
  rows_updated: 0,
  rows_unchanged: 0,
  partitions_written: 0,
};

export function sumCounts(all: readonly Partial<Counts>[]): Counts {
  const total = { ...NO_COUNTS };
  for (const key of Object.keys(total) as (keyof Counts)[]) {
    for (const counts of all) total[key] += counts[key] ?? 0;
  }
  return total;
}

/** What became of a run's rows: how many are new to their table, and each other fate by its words. */
export function rowFates(counts: Partial<Counts>): {
  added: number;
  others: [count: number, words: string][];
} {
  const { rows_out, rows_deduped, rows_updated, rows_unchanged, rows_filtered, rows_removed } = sumCounts([
    counts,
  ]);
  return {
    added: rows_out - rows_updated - rows_unchanged,
    others: [
      [rows_updated, 'updated'],
      [rows_deduped + rows_unchanged, 'already there'],
      [rows_filtered, 'filtered out'],
      [rows_removed, 'removed'],
    ],
  };
}

/** One step of a promotion or an import, as it ran. */
export interface StepReport {
  type: string;
  rows_in: number;
  rows_out: number;
  /** For a join: rows added because a key matched more than once. */
  fan_out?: number;
  /** For a join or a lookup: rows whose key found nothing, and the commonest such keys. */
  misses?: number;
  missed_values?: string[];
}

/** What one mapping, promotion, import or restore did in a run, or why it did nothing. */
export interface NodeReport {
  kind: 'mapping' | 'promotion' | 'import' | 'restore';
  id: string;
  table: string;
  outcome: 'written' | 'unchanged' | 'failed' | 'skipped';
  /** Why, in words: "2 new files", "the lookup changed", "nothing changed". */
  reason: string;
  /** Its rows were written again from the start, so they are not new. */
  rebuilt?: true;
  counts: Partial<Counts>;
  /** Milliseconds by stage, such as `read`, `evaluate`, `write`. */
  timings: Record<string, number>;
  steps?: StepReport[];
}

export interface LogLine {
  /** ISO time. */
  at: string;
  level: 'info' | 'warn' | 'error';
  message: string;
}

export interface Progress {
  stage: string;
  /** From 0 to 1, where it is known. */
  fraction?: number;
}

export interface Run extends Counts {
  id: string;
  pipeline: string;
  status: RunStatus;
  trigger: Trigger;
  full: boolean;
  /** ISO time. */
  started_at: string;
  duration_ms: number;
  problems: Problem[];
  nodes: NodeReport[];
}
