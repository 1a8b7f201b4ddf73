import { ProblemError } from '../../../../shared/problem.ts';
import type { NodeReport } from '../../../../shared/run.ts';
import { withoutFiles } from '../../read/hold.ts';
import type { Loaded } from '../../read/source-reader.ts';
import { type Manifest, type Part, rowCount } from '../../write/manifest.ts';
import { partitionId } from '../../write/partition-folders.ts';
import { countShares, type Share } from '../../write/shares.ts';
import type { Staging } from '../../write/stage.ts';
import type { RunContext } from '../run-context.ts';
import { folderGone, type Sources, timeUntilStill } from '../sources.ts';
import { NotYet, timed, type Written } from '../writer.ts';
import { type Changes, findChanges } from './changes.ts';
import { combine } from './combine.ts';
import { checkAssertions, evaluate, evaluateStream } from './evaluate.ts';
import type { MappingJob } from './job.ts';
import { type HeldFiles, type MappingState, readHeld, writeHeld } from './state.ts';

export interface TableUpdate {
  run: RunContext;
  sources: Sources;
  previous: Manifest<MappingState> | undefined;
  staging: Staging;
  written: Written;
}

/** Stages what has changed for one mapping. Gives all of its parts and its state, or nothing if they stand. */
export async function updateMapping(
  update: TableUpdate,
  job: MappingJob,
  report: NodeReport,
): Promise<{ parts: Part[]; state: MappingState } | undefined> {
  const { run, sources, previous, written } = update;
  const { mapping, source, signature } = job;
  const listing = await timed(report, 'list', () => sources.list(source));
  const known = previous?.writers[mapping.id]?.files ?? {};
  if (listing.missing && Object.keys(known).length > 0) throw folderGone(source);

  const remembered = readHeld(run.lake, run.slug, mapping.id);
  const held: HeldFiles['files'] = {};
  for (const { path, fingerprint } of remembered?.signature === signature && !run.full ? listing.files : []) {
    if (remembered!.files[path]?.fingerprint === fingerprint && !(path in known))
      held[path] = remembered!.files[path];
  }
  const changes = findChanges(run, job, previous, listing.files, held);
  try {
    if (!changes.reason) return undefined;
    report.reason = changes.reason;
    return await applyChanges(update, job, changes, held, report);
  } catch (error) {
    // What is wrong with a file that is still being written is not worth a report.
    const wait = run.trigger === 'watch' && error instanceof ProblemError ? timeUntilStill(changes.fresh) : 0;
    if (wait > 0) written.lookAgainMs = wait;
    throw wait > 0 ? new NotYet('a file is still being written') : error;
  } finally {
    written.held.push(...Object.values(held).map(({ problem }) => problem));
    // Whether a file can be opened may change while its fingerprint does not.
    const lasting = Object.entries(held).filter(([, { problem }]) => problem.code !== 'unreadable-file');
    writeHeld(run.lake, run.slug, mapping.id, { signature, files: Object.fromEntries(lasting) });
  }
}

async function applyChanges(
  update: TableUpdate,
  job: MappingJob,
  changes: Changes,
  held: HeldFiles['files'],
  report: NodeReport,
) {
  const { run, sources, previous, staging, written } = update;
  const { mapping, source } = job;
  const paths = (await sources.list(source)).files.map(({ path }) => path);
  const files = [...changes.fresh, ...changes.spare].sort((a, b) => a.rank - b.rank);
  const { loaded, table } = await readAndEvaluate(update, job, files, paths, report);

  for (const file of files) {
    const problem = loaded.held.get(file.path);
    if (!problem) continue;
    if (previous?.writers[mapping.id]?.files[file.path]) {
      throw new ProblemError({
        ...problem,
        message: `${problem.message} The table already has rows of this file, so it was left as it was.`,
      });
    }
    const wait = run.trigger === 'watch' ? timeUntilStill([file]) : 0;
    if (wait > 0) written.lookAgainMs = Math.max(wait, written.lookAgainMs ?? 0);
    else held[file.path] = { fingerprint: file.fingerprint, problem };
  }
  const landed = changes.fresh.filter(({ path }) => !loaded.held.has(path));
  if (landed.length === 0 && changes.gone.size === 0 && !changes.rebuild) {
    report.reason = 'its new files were held back';
    return undefined;
  }
  if (changes.rebuild && previous?.writers[mapping.id]) report.rebuilt = true;

  await timed(report, 'evaluate', () => checkAssertions(run, job, table, paths));
  const shares = await timed(report, 'evaluate', () => countShares(run, job.shape, table));
  const combined = await timed(report, 'dedup', () =>
    combine(run, job, previous, changes, { table, shares }, paths),
  );
  const staged = await timed(report, 'write', () =>
    staging.writeParts(job.shape, mapping.id, combined.table, paths, combined.shares),
  );
  const replaced = new Set(combined.replaced);
  const parts = [...changes.parts.filter((part) => !replaced.has(part)), ...staged];

  const byRank = Map.groupBy(shares, ({ rank }) => rank);
  const state: MappingState = { signature: job.signature, files: { ...changes.standing } };
  for (const { path, fingerprint, modifiedAt, rank } of landed) {
    const rows = (byRank.get(rank) ?? []).map((share) => [partitionId(share.values), share.rows] as const);
    state.files[path] = { fingerprint, modifiedAt, rows: Object.fromEntries(rows) };
    sources.filesRead.add(path);
  }
  const own = previous?.parts.filter(({ writer }) => writer === mapping.id) ?? [];
  const stale = (path: string) =>
    state.files[path]?.fingerprint !== previous?.writers[mapping.id]?.files[path]?.fingerprint;
  const removed = sum(own.flatMap((part) => part.files.filter(({ path }) => stale(path))));
  const gained = rowCount(parts) - (changes.rebuild ? 0 : rowCount(own) - removed);
  const mine = landed.flatMap(({ rank }) => byRank.get(rank) ?? []);
  report.counts = {
    ...(await countRows(run, job, loaded, landed, mine, gained)),
    rows_removed: removed,
    partitions_written: staged.length,
  };
  for (const name of new Set([table, combined.table])) await run.db.drop(name);
  return { parts, state };
}

async function readAndEvaluate(
  { run, sources }: TableUpdate,
  job: MappingJob,
  files: Changes['fresh'],
  paths: string[],
  report: NodeReport,
) {
  const stream = job.streams && (await timed(report, 'read', () => sources.stream(job.source, files)));
  if (stream) {
    const loaded: Loaded = { sql: stream.sql, held: new Map() };
    const table = await timed(report, 'evaluate', () => evaluateStream(run, job, stream, files, loaded.held));
    sources.checkCurrent(files);
    if (table) return { loaded, table };
  }
  const loaded = await timed(report, 'read', () => sources.load(job.source, files));
  run.progress({ stage: `Evaluating ${job.mapping.id}` });
  return { loaded, table: await timed(report, 'evaluate', () => evaluate(run, job, loaded, files, paths)) };
}

const sum = (items: readonly { rows: number }[]) => items.reduce((total, { rows }) => total + rows, 0);

/** A row that takes the place of an equal one in the table counts as the duplicate, whichever of them is kept. */
async function countRows(
  run: RunContext,
  job: MappingJob,
  loaded: Loaded,
  landed: Changes['fresh'],
  shares: Share[],
  gained: number,
) {
  const passed = sum(shares);
  const read = job.mapping.where
    ? await run.db.run(`SELECT count(*) FROM (${loaded.sql}) WHERE NOT (${withoutFiles(landed)})`)
    : passed;
  const known = landed.reduce((total, { path }) => total + (loaded.duplicates?.get(path) ?? 0), 0);
  const added = Math.min(passed, Math.max(0, gained));
  return {
    files_read: landed.length,
    rows_in: read + known,
    rows_out: added,
    rows_deduped: known + passed - added,
    rows_filtered: read - passed,
  };
}
