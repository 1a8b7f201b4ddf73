import type { Database } from 'better-sqlite3';
import {
  type LogLine,
  NO_COUNTS,
  type Run,
  type RunStatus,
  sumCounts,
  type Trigger,
} from '../../shared/run.ts';

/** Older runs leave the history with their logs. docs/cli.md states this for users. */
const RUNS_KEPT_PER_PIPELINE = 1000;

const UNFINISHED = "status IN ('queued', 'running')";

/** The revision rises with every change to any run, which is how one process follows another's. */
const NEXT_REVISION = `INSERT INTO state VALUES ('run-revision', '1')
  ON CONFLICT DO UPDATE SET value = CAST(value AS INTEGER) + 1 RETURNING value`;

interface RunRow extends Pick<Run, 'id' | 'pipeline' | 'status' | 'trigger' | 'started_at' | 'duration_ms'> {
  full: number;
  counts: string;
  problems: string;
  nodes: string;
  owner: number;
  revision: number;
}

export interface RunFilter {
  slug?: string;
  status?: RunStatus;
  trigger?: Trigger;
  offset?: number;
  limit: number;
}

function toRun(row: RunRow): Run {
  const { id, pipeline, status, trigger, started_at, duration_ms } = row;
  return {
    id,
    pipeline,
    status,
    trigger,
    full: row.full === 1,
    started_at,
    duration_ms,
    ...NO_COUNTS,
    ...JSON.parse(row.counts),
    problems: JSON.parse(row.problems),
    nodes: JSON.parse(row.nodes),
  };
}

/** Runs and their logs. `owner` is the seat of the process that a run belongs to. */
export class RunHistory {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  save(run: Run, owner: number): void {
    this.#db
      .transaction(() => {
        this.#db
          .prepare(
            `INSERT INTO runs VALUES (NULL, @id, @pipeline, @status, @trigger, @full, @started_at, @duration_ms,
             @counts, @problems, @nodes, @owner, @revision)
           ON CONFLICT (id) DO UPDATE SET
             (status, trigger, full, started_at, duration_ms, counts, problems, nodes, revision) =
             (@status, @trigger, @full, @started_at, @duration_ms, @counts, @problems, @nodes, @revision)`,
          )
          .run({
            ...run,
            full: Number(run.full),
            counts: JSON.stringify(sumCounts([run])),
            problems: JSON.stringify(run.problems),
            nodes: JSON.stringify(run.nodes),
            owner,
            revision: Number(this.#db.prepare(NEXT_REVISION).pluck().get()),
          });
      })
      .immediate();
  }

  log(id: string, { at, level, message }: LogLine): void {
    this.#db
      .prepare('INSERT INTO log_lines SELECT id, ?, ?, ? FROM runs WHERE id = ?')
      .run(at, level, message, id);
  }

  /** The one run whose id is `id` or starts with it. */
  find(id: string): Run | undefined {
    const [run, another] = this.#select("id BETWEEN @id AND @id || '~' LIMIT 2", { id });
    return another ? undefined : run;
  }

  logOf(id: string): LogLine[] {
    const sql = 'SELECT at, level, message FROM log_lines WHERE run = ? ORDER BY rowid';
    return this.#db.prepare<[string], LogLine>(sql).all(id);
  }

  /** Newest first. */
  list({ slug, status, trigger, offset = 0, limit }: RunFilter): Run[] {
    return this.#select(
      `(@slug IS NULL OR pipeline = @slug) AND (@status IS NULL OR status = @status)
       AND (@trigger IS NULL OR trigger = @trigger) ORDER BY position DESC LIMIT @limit OFFSET @offset`,
      { slug, status, trigger, offset, limit },
    );
  }

  lastFinished(slug: string): Run | undefined {
    return this.#select(`pipeline = ? AND NOT ${UNFINISHED} ORDER BY revision DESC LIMIT 1`, slug)[0];
  }

  /** The runs that have not ended, by the seat of their process. */
  unfinished(): { owner: number; run: Run }[] {
    return this.#rows(UNFINISHED).map((row) => ({ owner: row.owner, run: toRun(row) }));
  }

  revision(): number {
    return (this.#db.prepare('SELECT max(revision) FROM runs').pluck().get() as number | null) ?? 0;
  }

  /** The runs that have changed since `revision`, oldest change first. */
  changedSince(revision: number): { owner: number; revision: number; run: Run }[] {
    const rows = this.#rows('revision > ? ORDER BY revision', revision);
    return rows.map((row) => ({ owner: row.owner, revision: row.revision, run: toRun(row) }));
  }

  remove(id: string): void {
    this.#db.prepare('DELETE FROM runs WHERE id = ?').run(id);
  }

  /** Keeps the newest `count` runs of a pipeline. */
  trim(slug: string, count = RUNS_KEPT_PER_PIPELINE): void {
    const older = 'SELECT position FROM runs WHERE pipeline = ? ORDER BY position DESC LIMIT -1 OFFSET ?';
    this.#db.prepare(`DELETE FROM runs WHERE position IN (${older})`).run(slug, count);
  }

  #rows(condition: string, ...values: unknown[]): RunRow[] {
    return this.#db.prepare<unknown[], RunRow>(`SELECT * FROM runs WHERE ${condition}`).all(...values);
  }

  #select(condition: string, ...values: unknown[]): Run[] {
    return this.#rows(condition, ...values).map(toRun);
  }
}
