import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describePlace, type Problem } from '../../../shared/problem.ts';
import { type NodeReport, sumCounts } from '../../../shared/run.ts';
import { namesIn } from '../lake/json-file.ts';
import { withLock, WRITE_LOCK } from '../lake/lock.ts';
import { loadPipeline } from '../lake/pipelines.ts';
import { recoverCommits } from '../write/commit.ts';
import { dropTable } from '../write/drop.ts';
import { listManifests, readManifest } from '../write/manifest.ts';
import { runProblem } from './failure.ts';
import type { Observer, RunContext, RunOutcome, RunRequest } from './run-context.ts';
import { withSession, workRoot } from './session.ts';
import { FileChanged, Sources } from './sources.ts';
import { describeNode } from './summary.ts';
import { NotYet, type Writer, type Written } from './writer.ts';
import { writersOf } from './writers.ts';

/** A file that changes under this many reads in a row is taken as it is. */
const ATTEMPTS = 3;

/** What a run has come to so far. */
interface Tally extends Pick<RunOutcome, 'nodes' | 'changedTables' | 'lookAgainMs'> {
  failures: Problem[];
  held: Problem[];
  filesRead: number;
}

/** Brings a pipeline's tables up to date. It never throws: whatever goes wrong is in the outcome. */
export async function runPipeline(request: RunRequest, observer: Observer): Promise<RunOutcome> {
  const { lake, slug } = request;
  const tally: Tally = { nodes: [], changedTables: [], failures: [], held: [], filesRead: 0 };
  try {
    await withLock(lake, WRITE_LOCK, observer.signal, async () => {
      recoverCommits(lake);
      for (const name of namesIn(workRoot(lake)))
        rmSync(join(workRoot(lake), name), { recursive: true, force: true });
      const { config, problems } = loadPipeline(lake, slug);
      tally.failures.push(...problems);
      if (config)
        await withSession({ ...request, ...observer, config, preview: false }, (run) =>
          runWriters(run, tally),
        );
    });
  } catch (error) {
    if (!observer.signal.aborted) tally.failures.push(runProblem(error));
    return outcomeOf(tally, observer, observer.signal.aborted);
  }
  return outcomeOf(tally, observer, false);
}

async function runWriters(run: RunContext, tally: Tally): Promise<void> {
  const sources = new Sources(run);
  const writers = writersOf(run.config);
  try {
    for (const writer of writers) await runWriter(run, sources, writer, tally);
  } finally {
    tally.filesRead = sources.filesRead.size;
    // Whatever a failed or cancelled writer staged.
    await run.db.settle();
    recoverCommits(run.lake);
  }
  for (const [source, listing] of sources.listings) {
    tally.held.push(...listing.problems);
    if (listing.missing) run.log('warn', `The folder ${source.path_prefix} is not there yet.`);
  }
  // A table that nothing maps to any more can be built again. A stored one cannot, so it stays.
  for (const manifest of listManifests(run.lake, run.slug)) {
    if (manifest.kind !== 'mapped' || writers.some(({ table }) => table === manifest.table)) continue;
    dropTable(run.lake, manifest);
    tally.changedTables.push(manifest.table);
    run.log('info', `Removed the table ${manifest.table}, which no mapping writes any more.`);
  }
}

async function runWriter(
  run: RunContext,
  sources: Sources,
  writer: Writer,
  tally: Tally,
  attempt = 1,
): Promise<void> {
  const { table } = writer;
  const versionNow = () => readManifest(run.lake, run.slug, table)?.version;
  const nodes = writer.nodes.map((node): NodeReport => ({
    ...node,
    table,
    outcome: 'unchanged',
    reason: 'nothing changed',
    counts: {},
    timings: {},
  }));
  const written: Written = { nodes, held: [] };
  const abandon = (outcome: NodeReport['outcome'], reason: string) => {
    for (const node of nodes) Object.assign(node, { outcome, reason, counts: {} });
  };

  try {
    const before = versionNow();
    sources.tolerant = attempt === ATTEMPTS;
    await writer.write(run, sources, written);
    if (versionNow() !== before && !tally.changedTables.includes(table)) tally.changedTables.push(table);
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof FileChanged) {
      sources.forget();
      return runWriter(run, sources, writer, tally, attempt + 1);
    }
    if (error instanceof NotYet) abandon('unchanged', 'a file is still being written');
    else {
      tally.failures.push(runProblem(error));
      abandon('failed', tally.failures.at(-1)!.message);
    }
  }
  for (const node of nodes) if (node.outcome !== 'failed') run.log('info', describeNode(node));
  tally.nodes.push(...nodes);
  tally.held.push(...written.held);
  if (written.lookAgainMs) tally.lookAgainMs = Math.max(written.lookAgainMs, tally.lookAgainMs ?? 0);
}

function outcomeOf(
  { failures, held, filesRead, ...rest }: Tally,
  observer: Observer,
  cancelled: boolean,
): RunOutcome {
  // Several mappings may hold the same file back for the same reason.
  const problems = [
    ...new Map([...failures, ...held].map((problem) => [JSON.stringify(problem), problem])).values(),
  ];
  for (const problem of problems) {
    observer.log(
      failures.includes(problem) ? 'error' : 'warn',
      [describePlace(problem), problem.message].filter(Boolean).join(': '),
    );
  }
  const status = cancelled
    ? 'cancelled'
    : failures.length > 0
      ? 'failed'
      : held.length > 0
        ? 'attention'
        : 'completed';
  const counts = { ...sumCounts(rest.nodes.map((node) => node.counts)), files_read: filesRead };
  return { ...rest, status, counts, problems };
}
