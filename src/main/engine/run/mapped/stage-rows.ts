import type { NodeReport } from '../../../../shared/run.ts';
import type { Loaded } from '../../read/source-reader.ts';
import type { Manifest, Part } from '../../write/manifest.ts';
import { countShares, type Share } from '../../write/shares.ts';
import type { Staging } from '../../write/stage.ts';
import type { RunContext } from '../run-context.ts';
import type { Sources } from '../sources.ts';
import { timed, type Written } from '../writer.ts';
import type { Changes } from './changes.ts';
import { combine } from './combine.ts';
import { checkAssertions, evaluate, evaluateStream } from './evaluate.ts';
import type { MappingJob } from './job.ts';
import type { Loss } from './lost-rows.ts';
import type { MappingState } from './state.ts';
import { writeDirectly } from './write-directly.ts';

export interface TableUpdate {
  run: RunContext;
  sources: Sources;
  previous: Manifest<MappingState> | undefined;
  staging: Staging;
  written: Written;
}

export interface StagedRows {
  loaded: Loaded;
  /** The rows that the files gave, before dedup. */
  shares: Pick<Share, 'values' | 'rank' | 'rows'>[];
  staged: Part[];
  replaced: Part[];
  losses: Loss[];
}

/**
 * Reads a mapping's changed files and stages the parts that differ, by the quickest way that the files allow.
 * `noteHeld` hears of the files that are held back before anything is written, and may throw.
 */
export async function stageRows(
  { run, sources, previous, staging }: TableUpdate,
  job: MappingJob,
  changes: Changes,
  report: NodeReport,
  noteHeld: (held: Loaded['held']) => void,
): Promise<StagedRows> {
  const paths = (await sources.list(job.source)).files.map(({ path }) => path);
  const files = [...changes.fresh, ...changes.spare].sort((a, b) => a.rank - b.rank);

  const stream = job.streams && (await timed(report, 'read', () => sources.stream(job.source, files)));
  let loaded: Loaded = { sql: stream ? stream.sql : '', held: new Map() };
  let evaluated: string | undefined;
  if (stream) {
    const direct =
      changes.rebuild &&
      (await timed(report, 'write', () => writeDirectly(run, job, stream, staging, paths)));
    if (!direct)
      evaluated = await timed(report, 'evaluate', () => evaluateStream(run, job, stream, files, loaded.held));
    sources.checkCurrent(files);
    if (direct)
      return {
        loaded,
        staged: direct,
        replaced: [],
        losses: [],
        shares: direct.map(({ values, files: [file] }) => ({ values, ...file! })),
      };
  }
  if (!evaluated) {
    loaded = await timed(report, 'read', () => sources.load(job.source, files));
    run.progress({ stage: `Evaluating ${job.mapping.id}` });
  }
  const table =
    evaluated ?? (await timed(report, 'evaluate', () => evaluate(run, job, loaded, files, paths)));
  noteHeld(loaded.held);

  await timed(report, 'evaluate', () => checkAssertions(run, job, table, paths));
  const shares = await timed(report, 'evaluate', () => countShares(run, job.shape, table));
  const combined = await timed(report, 'dedup', () =>
    combine(run, job, previous, changes, { table, shares }, paths),
  );
  const staged = await timed(report, 'write', () =>
    staging.writeParts(job.shape, job.mapping.id, combined.table, paths, combined.shares),
  );
  for (const name of new Set([table, combined.table])) await run.db.drop(name);
  return { loaded, shares, staged, replaced: combined.replaced, losses: combined.losses };
}
