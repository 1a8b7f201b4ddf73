import { ProblemError } from '../../../../shared/problem.ts';
import type { NodeReport } from '../../../../shared/run.ts';
import { withoutFiles } from '../../read/hold.ts';
import { type Loaded, markOf } from '../../read/source-reader.ts';
import { type Part, rowCount } from '../../write/manifest.ts';
import { partitionId } from '../../write/partition-folders.ts';
import type { RunContext } from '../run-context.ts';
import { checkInReach, timeUntilStill } from '../sources.ts';
import { NotYet, timed } from '../writer.ts';
import { type Changes, findChanges } from './changes.ts';
import { deriveColumns } from './derive-columns.ts';
import type { MappingJob } from './job.ts';
import { noteLosses } from './lost-rows.ts';
import { recipeOf } from './recipe.ts';
import { type StagedRows, stageRows, type TableUpdate } from './stage-rows.ts';
import { type HeldFiles, type MappingState, readHeld, writeHeld } from './state.ts';

const stateOf = (job: MappingJob, files: MappingState['files']): MappingState => ({
  signature: job.signature,
  recipe: recipeOf(job),
  files: { ...files },
});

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
  checkInReach(source, listing, Object.keys(known));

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
    const derived = changes.derivation && (await deriveColumns(update, job, changes.derivation, report));
    if (derived) return { parts: derived, state: stateOf(job, known) };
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
  const { run, sources, previous, written } = update;
  const { mapping } = job;
  const noteHeld = (problems: Loaded['held']) => {
    for (const file of [...changes.fresh, ...changes.spare]) {
      const problem = problems.get(file.path);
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
  };
  const { loaded, shares, staged, replaced, losses } = await stageRows(
    update,
    job,
    changes,
    report,
    noteHeld,
  );

  const landed = changes.fresh.filter(({ path }) => !loaded.held.has(path));
  if (landed.length === 0 && changes.gone.size === 0 && !changes.rebuild) {
    report.reason = 'its new files were held back';
    return undefined;
  }
  if (changes.rebuild && previous?.writers[mapping.id]) report.rebuilt = true;

  const outgoing = new Set(replaced);
  const parts = [...changes.parts.filter((part) => !outgoing.has(part)), ...staged];

  const byRank = Map.groupBy(shares, ({ rank }) => rank);
  const state = stateOf(job, changes.standing);
  for (const { path, modifiedAt, rank, ...file } of landed) {
    const rows = (byRank.get(rank) ?? []).map((share) => [partitionId(share.values), share.rows] as const);
    state.files[path] = { ...markOf(file), modifiedAt, rows: Object.fromEntries(rows) };
    sources.filesRead.add(path);
  }
  noteLosses(state, losses, changes.spare, (await sources.list(job.source)).files);
  const own = previous?.parts.filter(({ writer }) => writer === mapping.id) ?? [];
  const stale = (path: string) =>
    state.files[path]?.fingerprint !== previous?.writers[mapping.id]?.files[path]?.fingerprint;
  const removed = rowCount(own.flatMap((part) => part.files.filter(({ path }) => stale(path))));
  const gained = rowCount(parts) - (changes.rebuild ? 0 : rowCount(own) - removed);
  const mine = landed.flatMap(({ rank }) => byRank.get(rank) ?? []);
  report.counts = {
    ...(await countRows(run, job, loaded, landed, mine, gained)),
    rows_removed: removed,
    partitions_written: staged.length,
  };
  return { parts, state };
}

/** A row that takes the place of an equal one in the table counts as the duplicate, whichever of them is kept. */
async function countRows(
  run: RunContext,
  job: MappingJob,
  loaded: Loaded,
  landed: Changes['fresh'],
  shares: StagedRows['shares'],
  gained: number,
) {
  const passed = rowCount(shares);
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
