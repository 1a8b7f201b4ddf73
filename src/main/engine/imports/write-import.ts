import { ProblemError } from '../../../shared/problem.ts';
import type { NodeReport } from '../../../shared/run.ts';
import { FetchLog } from '../../connectors/fetch-log.ts';
import { digest } from '../lake/digest.ts';
import { inputsOf } from '../lake/graph.ts';
import type { RunContext } from '../run/run-context.ts';
import type { Sources } from '../run/sources.ts';
import { Inputs } from '../run/stored/inputs.ts';
import { StoredTable } from '../run/stored/stored-table.ts';
import { describeSteps } from '../run/summary.ts';
import { timed, type Written } from '../run/writer.ts';
import { damagedParts } from '../write/table-files.ts';
import { type Batch, emptyBatch, type ImportJob, makeBatch, type WriteMode } from './batch.ts';
import { frugally } from './frugal.ts';
import type { ImportProducer } from './plan-import.ts';
import { replay } from './replay.ts';
import { storeBatch } from './store-batch.ts';

const LARGE_FETCH_BYTES = 16 * 2 ** 20;

interface ImportState {
  /** The name of its parts: its id, or the one that it had before it was renamed. */
  owner: string;
  /** Digests of where its rows come from, and of what is done with them. */
  connector: string;
  definition: string;
  /** The number of the last fetch that is in the table; for a `table` import, 0. */
  applied: number;
  /** That fetch's hash, or the signature of the table that was read. */
  read: string;
  /** The signature of what its steps read from the lake and the context. */
  beside?: string;
  mode: WriteMode;
  hasRows: boolean;
  /** Its log has every fetch that its rows came from, so that they may be let go and made again. */
  isAllKept: boolean;
}

interface Job extends ImportJob {
  table: StoredTable<ImportState>;
  before: ImportState | undefined;
  owner: string;
  report: NodeReport;
  /** Why the rows in the table cannot simply be added to, if they cannot. */
  stale: string | undefined;
}

/** Rows to write. `whole` says that they are all that the import has ever brought. */
type Work = Pick<ImportState, 'applied' | 'read' | 'beside' | 'isAllKept'> & { batch: Batch; whole: boolean };

/** Brings an import's rows in its table up to date with its log, or with the table that it reads. */
export function writeImport(producer: ImportProducer, run: RunContext, sources: Sources, written: Written) {
  const log = new FetchLog(run.lake, run.slug, producer.id);
  const work = () => update(producer, run, sources, written);
  return (log.entry(log.length())?.bytes ?? 0) > LARGE_FETCH_BYTES ? frugally(run.db, work) : work();
}

async function update(producer: ImportProducer, run: RunContext, sources: Sources, written: Written) {
  const { import: config, id } = producer;
  const [report] = written.nodes as [NodeReport];
  const fetched = run.fetched?.get(id);
  if (fetched) report.timings.fetch = fetched.ms;
  if (fetched?.problem) {
    const message = `Import ${id}: ${fetched.problem.message}`;
    throw new ProblemError({ ...fetched.problem, message });
  }

  const inputs = new Inputs(run, sources, producer);
  const table = new StoredTable<ImportState>(run, producer.table, inputs.files);
  const before = table.previous?.writers[id];
  const connector = digest(config.connector);
  const definition = digest([config.transforms, config.merge_keys ?? [], config.write_mode ?? null]);
  const owner = before?.owner ?? formerName(run, table, connector) ?? id;
  const path = `/imports/${run.config.imports.indexOf(config)}`;
  const job = {
    run,
    config,
    path,
    inputs,
    table,
    before,
    owner,
    report,
    stale: whyStale(run, table, before, definition),
  };

  const [input] = inputsOf(producer);
  const work = await timed(report, 'evaluate', () =>
    input ? fromTable(job, input) : fromLog(job, definition),
  );
  if (!work) return;
  const { batch, whole, ...progress } = work;
  const counts = await timed(report, 'write', () =>
    storeBatch(job, table, owner, whole ? { ...batch, mode: 'replace' } : batch),
  );
  const hasRows =
    Boolean(batch.counts.rows_out) || (batch.mode !== 'replace' && !whole && Boolean(before?.hasRows));
  const state = { owner, connector, definition, ...progress, mode: batch.mode, hasRows };
  await timed(report, 'commit', () => table.commit(id, state));
  await run.db.drop(batch.table);

  Object.assign(report, { outcome: 'written', steps: batch.steps, counts: { ...batch.counts, ...counts } });
  written.held.push(...inputs.held);
  for (const line of describeSteps(config.transforms, batch.steps)) run.log('info', `${id}, ${line}`);
}

/** An import that has only been renamed carries on with its rows, instead of bringing them a second time. */
function formerName(
  { config }: RunContext,
  { previous }: Job['table'],
  connector: string,
): string | undefined {
  const states = Object.entries(previous?.writers ?? {});
  const inUse = states
    .filter(([id]) => config.imports.some((one) => one.id === id))
    .map(([, { owner }]) => owner);
  return states.find(([, state]) => state.connector === connector && !inUse.includes(state.owner))?.[1].owner;
}

function whyStale(run: RunContext, { previous }: Job['table'], before: Job['before'], definition: string) {
  if (!previous || !before) return undefined;
  if (run.full) return 'a full rebuild was asked for';
  if (before.definition !== definition) return 'its config changed';
  const own = previous.parts.filter(({ writer }) => writer === before.owner);
  const isLost =
    (before.hasRows && own.length === 0) || damagedParts(run.lake, { ...previous, parts: own }).length > 0;
  return isLost ? 'its file was missing' : undefined;
}

async function fromTable(job: Job, name: string): Promise<Work | undefined> {
  const { inputs, before, stale, report } = job;
  const read = await inputs.signature();
  if (before?.read === read && !stale) return undefined;
  report.reason = stale ?? (before ? `${name} changed` : 'first build');
  await inputs.load();
  return {
    batch: await makeBatch(job, inputs.dataset(name, 'input')),
    whole: false,
    isAllKept: false,
    applied: 0,
    read,
  };
}

async function fromLog(job: Job, definition: string): Promise<Work | undefined> {
  const { run, config, inputs, before, stale, report } = job;
  const log = new FetchLog(run.lake, run.slug, config.id);
  const wasFetched = run.fetched?.has(config.id);
  const applied = before && log.entry(before.applied)?.hash === before.read ? before.applied : 0;
  const isAllKept = before ? before.isAllKept && applied > 0 : job.owner === config.id;
  const beside = await inputs.signature();
  // The same reply gives other rows once a step's table or the context has changed.
  const isRepeated = wasFetched && applied === log.length() && (before?.beside ?? beside) !== beside;
  const all = log.after(stale ? 0 : isRepeated ? applied - 1 : applied);
  report.reason = wasFetched
    ? 'the reply is the same as before'
    : before
      ? 'nothing changed'
      : 'not fetched yet';
  if (all.length === 0) return undefined;

  const version = digest([definition, beside]);
  const entries = all.filter((entry) => entry.refusedBy !== version || (wasFetched && entry === all.at(-1)));
  const newest = entries.at(-1);
  if (!newest) {
    report.reason = 'its last fetch did not fit';
    return undefined;
  }
  report.reason = stale ?? (entries.length === 1 ? 'a new fetch' : `${entries.length} new fetches`);
  await inputs.load();
  // An empty list has no columns to transform, and under `replace` it is all that counts.
  const isEmptied =
    (config.write_mode ?? before?.mode) === 'replace' &&
    newest.format.kind === 'jsonl' &&
    newest.format.rows === 0;
  const batch = await replay({ ...job, log, version, applied }, isEmptied ? [newest] : entries);
  return {
    batch: batch ?? (await emptyBatch(job, job.table.previous?.columns, before?.mode)),
    whole: stale !== undefined && isAllKept && all.length === log.length(),
    isAllKept,
    applied: newest.number,
    read: newest.hash,
    beside,
  };
}
