import { describePlace, type Problem } from '../../../shared/problem.ts';
import { type NodeReport, sumCounts } from '../../../shared/run.ts';
import { withLock, WRITE_LOCK } from '../lake/lock.ts';
import { whyPaused } from '../lake/pause.ts';
import { loadPipeline } from '../lake/pipelines.ts';
import { dropTable, recoverCommits } from '../write/commit.ts';
import { listManifests, readManifest } from '../write/manifest.ts';
import { discardDamagedOrigins } from '../write/repair.ts';
import { runProblem } from './failure.ts';
import type { Observer, RunContext, RunOutcome, RunRequest } from './run-context.ts';
import { putInOrder } from './put-in-order.ts';
import { withSession } from './session.ts';
import { Distrusted, FileChanged, Sources } from './sources.ts';
import { describeNode } from './summary.ts';
import { NotYet, Waited, type Writer, type Written } from './writer.ts';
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
    const fetched = await fetchAsked(request, observer);
    await withLock(lake, WRITE_LOCK, observer.signal, async () => {
      tally.changedTables.push(...putInOrder(lake, slug, observer));
      const paused = whyPaused(lake, slug);
      if (paused) return void tally.held.push(paused);
      const { config, problems } = loadPipeline(lake, slug);
      tally.failures.push(...problems);
      if (config)
        await withSession({ ...request, ...observer, config, fetched, preview: false }, (run) =>
          runWriters(run, tally),
        );
    });
  } catch (error) {
    if (!observer.signal.aborted) tally.failures.push(runProblem(error));
    return outcomeOf(tally, observer, observer.signal.aborted);
  }
  return outcomeOf(tally, observer, false);
}

/** Before the lock is taken, so that a slow server holds up no other writer. */
async function fetchAsked(request: RunRequest, observer: Observer): Promise<RunContext['fetched']> {
  const imports = request.fetch && loadPipeline(request.lake, request.slug).config?.imports;
  if (!imports?.length || whyPaused(request.lake, request.slug)) return undefined;
  return (await import('../imports/fetch-imports.ts')).fetchImports(request, imports, observer);
}

async function runWriters(run: RunContext, tally: Tally): Promise<void> {
  const sources = new Sources(run);
  const writers = writersOf(run);
  try {
    await runInOrder(run, sources, writers, tally);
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

async function runInOrder(run: RunContext, sources: Sources, writers: Writer[], tally: Tally): Promise<void> {
  const stopped = new Set<Writer>();
  try {
    for (const writer of writers) {
      const blocker = writer.needs.find((needed) => stopped.has(needed));
      if (!(await runWriter(run, sources, writer, tally, blocker))) stopped.add(writer);
    }
  } catch (error) {
    if (!(error instanceof Waited)) throw error;
    sources.forget();
    Object.assign(tally, {
      failures: [],
      held: [],
      nodes: tally.nodes.filter(({ outcome }) => outcome === 'written'),
    });
    await runInOrder(run, sources, writers, tally);
  }
}

/** Gives whether the writer's table is now up to date. */
async function runWriter(
  run: RunContext,
  sources: Sources,
  writer: Writer,
  tally: Tally,
  blocker?: Writer,
  attempt = 1,
): Promise<boolean> {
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
  let current = true;
  const abandon = (outcome: NodeReport['outcome'], reason: string) => {
    current = false;
    for (const node of nodes) Object.assign(node, { outcome, reason, counts: {} });
  };

  try {
    if (blocker) throw new NotYet(`it reads ${blocker.table}, which is not up to date`);
    const before = versionNow();
    sources.tolerant = attempt === ATTEMPTS;
    await writer.write(run, sources, written);
    if (versionNow() !== before && !tally.changedTables.includes(table)) tally.changedTables.push(table);
  } catch (error) {
    run.signal.throwIfAborted();
    if (error instanceof Waited) throw error;
    if (error instanceof FileChanged) {
      sources.forget();
      return runWriter(run, sources, writer, tally, blocker, attempt + 1);
    }
    if (error instanceof NotYet) abandon('skipped', error.message);
    else if (error instanceof Distrusted || (await sources.recheck()))
      return runWriter(run, sources, writer, tally, blocker, attempt);
    else {
      // The next writer must not build on a commit that is half done.
      await run.db.settle();
      recoverCommits(run.lake);
      const problem = runProblem(error);
      if (problem.code === 'unexpected' && (await discardDamagedOrigins(run.db, run.lake)))
        return runWriter(run, sources, writer, tally, blocker, attempt);
      tally.failures.push(problem);
      abandon('failed', problem.message);
    }
  }
  const told = (node: NodeReport) =>
    node.outcome === 'unchanged' && tally.nodes.some(({ kind, id }) => kind === node.kind && id === node.id);
  for (const node of nodes.filter((one) => !told(one))) {
    if (node.outcome !== 'failed') run.log('info', describeNode(node));
    tally.nodes.push(node);
  }
  tally.held.push(...written.held);
  if (written.lookAgainMs) tally.lookAgainMs = Math.max(written.lookAgainMs, tally.lookAgainMs ?? 0);
  return current;
}

/** A run that takes rows in is counted by those, and not again by what is made from them. */
function countedNodes(nodes: NodeReport[]): NodeReport[] {
  const takingIn = nodes.filter(
    ({ kind, outcome, counts }) => outcome === 'written' && (kind !== 'promotion' || counts.files_read),
  );
  return takingIn.length > 0 ? takingIn : nodes;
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
  const counts = { ...sumCounts(countedNodes(rest.nodes).map((node) => node.counts)), files_read: filesRead };
  return { ...rest, status, counts, problems };
}
