import { setTimeout as sleep } from 'node:timers/promises';
import { type Problem, ProblemError } from '../../../../shared/problem.ts';
import type { NodeReport } from '../../../../shared/run.ts';
import { Findings } from '../../compile/config-problem.ts';
import { type Column, findColumn, INT64 } from '../../compile/data-type.ts';
import { call, type Expr, RANK, text } from '../../compile/expr.ts';
import { currentOrder, sort } from '../../compile/plan.ts';
import { sourcePrefix } from '../../compile/source-columns.ts';
import { planPromotion, writeMode } from '../../compile/steps/plan-promotion.ts';
import { stack } from '../../compile/steps/stack.ts';
import {
  declaredTarget,
  inDeclaredTypes,
  partitionKeysOf,
  sharesTarget,
  statedPartitionKeys,
} from '../../compile/steps/target-table.ts';
import { volatileColumns } from '../../compile/steps/volatile.ts';
import { digest } from '../../lake/digest.ts';
import { type Dataset, findDataset, inputsOf } from '../../lake/graph.ts';
import type { SourceFile } from '../../read/source-reader.ts';
import { checkResult } from '../../validate/check-promotions.ts';
import type { PromotionProducer } from '../../validate/foresight.ts';
import { deleteDuplicates } from '../../write/duplicates.ts';
import { damagedParts } from '../../write/table-files.ts';
import { tracingFailures } from '../failure.ts';
import { RowCounter } from '../row-counter.ts';
import type { RunContext } from '../run-context.ts';
import { checkInReach, type Sources, timeUntilStill } from '../sources.ts';
import { checkKeys, executeSteps } from '../stored/execute.ts';
import { publishMappings } from '../stored/id-mappings.ts';
import { Inputs } from '../stored/inputs.ts';
import { StoredTable } from '../stored/stored-table.ts';
import { describeSteps } from '../summary.ts';
import { NotYet, timed, Waited, type Written } from '../writer.ts';
import { deleteAdded, fullyIdentified, identified, MARKS, placed } from './append-once.ts';
import { type Arrivals, filesBehind, filesLeft, noteArrivals } from './arrivals.ts';

export interface PromotionState {
  /** Changes whenever running it again could give other rows. */
  signature: string;
  /** The raw files that it has read, directly or through other tables. */
  files: Arrivals;
  held: Problem[];
  /** For an append, the source's columns when it first gave rows. */
  identity?: Column[];
  /** For an append, whether it reads sources or tables, unless both. Each has its own way to know a row. */
  reads?: Dataset['kind'];
  /** For an overwrite, the columns that a rewrite changes in rows that are otherwise the same. */
  volatile?: string[];
}

interface Job {
  run: RunContext;
  producer: PromotionProducer;
  inputs: Inputs;
  table: StoredTable<PromotionState>;
  report: NodeReport;
  /** A file of the table is missing. */
  damaged: boolean;
}

/** Runs a promotion if anything that it reads has changed, and commits its table and id mappings together. */
export async function writePromotion(
  producer: PromotionProducer,
  run: RunContext,
  sources: Sources,
  written: Written,
): Promise<void> {
  const { promotion } = producer;
  const [report] = written.nodes as [NodeReport];
  const inputs = new Inputs(run, sources, producer);
  const table = new StoredTable<PromotionState>(run, producer.table, inputs.files);
  const before = table.previous?.writers[producer.id];

  // One that enriches a shared table must follow whenever an earlier one has written.
  const earlier = run.config.promotions.slice(0, run.config.promotions.indexOf(promotion));
  const followed = earlier
    .map(({ dataset_id }) => table.previous?.writers[dataset_id]?.signature)
    .filter(Boolean);
  const signature = digest([
    promotion,
    declaredTarget(producer),
    followed,
    await timed(report, 'list', () => inputs.signature()),
  ]);
  const damaged = table.previous !== undefined && damagedParts(run.lake, table.previous).length > 0;
  if (before?.signature === signature && !run.full && !damaged) {
    written.held.push(...before.held);
    return;
  }
  report.reason = run.full
    ? 'a full rebuild was asked for'
    : before
      ? 'its config or what it reads changed'
      : 'first build';

  const files = [...(await inputs.sourceFiles()), ...filesBehind(inputs.tables)];
  const left = filesLeft(before?.files ?? {}, files);
  for (const source of inputs.sources) {
    const others = inputs.sources.filter((one) => one !== source).map((one) => `${sourcePrefix(one)}/`);
    const own = left.filter((path) => !others.some((prefix) => path.startsWith(prefix)));
    checkInReach(source, await sources.list(source), own);
  }
  const fresh = files.filter(({ path, fingerprint }) => before?.files[path]?.fingerprint !== fingerprint);
  if (writeMode(promotion) !== 'overwrite_partition' || statedPartitionKeys(producer).length > 0)
    await untilStill(run, fresh, written);
  await timed(report, 'read', () => inputs.load(true));
  const lost = inputs.held.find(({ file }) => before?.files[file!] && !before.files[file!]!.gone);
  if (lost || (inputs.held.length > 0 && run.trigger === 'watch')) await untilStill(run, fresh, written);
  if (lost)
    throw new ProblemError({
      ...lost,
      message: `${lost.message} ${producer.id} has read this file before, so its table was left as it was.`,
    });

  const isHeld = (file: SourceFile) => inputs.held.some((held) => held.file === file.path);
  const read = files.filter((file) => !isHeld(file));
  const known = before?.files ?? inheritedArrivals(producer, table, read);
  const state: PromotionState = {
    signature,
    held: inputs.held,
    files: await noteArrivals(run.lake, known, read, writeMode(promotion) === 'append'),
  };
  if (writeMode(promotion) === 'append') {
    state.reads = kindRead(producer);
    const switched = state.reads && before?.reads && state.reads !== before.reads;
    state.identity = switched ? undefined : before?.identity;
  }
  await tracingFailures(inputs.files.paths, () =>
    promote({ run, producer, inputs, table, report, damaged }, state),
  );
  await timed(report, 'commit', () => table.commit(producer.id, state));

  const own = (await inputs.sourceFiles()).filter((file) => !isHeld(file));
  for (const { path } of own) sources.filesRead.add(path);
  report.counts.files_read = own.length;
  report.outcome = 'written';
  written.held.push(...inputs.held);
  for (const line of describeSteps(promotion.steps, report.steps!))
    run.log('info', `${producer.id}, ${line}`);
}

/** A merge that was renamed goes on from the order in which the files came under its last name. */
function inheritedArrivals(
  { promotion, config }: PromotionProducer,
  table: StoredTable<PromotionState>,
  files: SourceFile[],
): Arrivals {
  if (writeMode(promotion) !== 'merge') return {};
  const former = Object.entries(table.previous?.writers ?? {}).findLast(
    ([id, state]) =>
      !config.promotions.some(({ dataset_id }) => dataset_id === id) &&
      files.some(({ path }) => state.files?.[path]),
  );
  return former?.[1].files ?? {};
}

function kindRead(producer: PromotionProducer): Dataset['kind'] | undefined {
  const kinds = new Set(inputsOf(producer).map((name) => findDataset(producer, name, 'input')!.kind));
  return kinds.size === 1 ? [...kinds][0] : undefined;
}

/** What is stored cannot be taken back, so it waits for its files to be still. A watcher looks again instead. */
async function untilStill(run: RunContext, files: SourceFile[], written: Written): Promise<void> {
  const wait = timeUntilStill(files);
  if (wait === 0) return;
  if (run.trigger === 'watch' || run.trigger === 'dependency') {
    written.lookAgainMs = wait;
    throw new NotYet('a file may still be growing');
  }
  run.progress({ stage: 'Waiting for files to be complete' });
  await sleep(wait, undefined, { signal: run.signal });
  throw new Waited();
}

async function promote(
  { run, producer, inputs, table, report, damaged }: Job,
  state: PromotionState,
): Promise<void> {
  const { promotion } = producer;
  const mode = writeMode(promotion);
  const { paths } = inputs.files;
  const byFile = (valueOf: (path: string) => number): Expr =>
    call(INT64, 'coalesce((#0::BIGINT[])[#1 + 1], 0)', text(JSON.stringify(paths.map(valueOf))), RANK);
  using counter = new RowCounter();

  const isResumed = state.identity !== undefined;
  let input = stack(inputsOf(producer).map((name) => inputs.dataset(name, 'input')));
  if (mode === 'append') {
    const direct = new Set((await inputs.sourceFiles()).map(({ path }) => path));
    const changing = volatileColumns(input);
    state.identity ??= input.columns.filter(({ name }) => !changing.has(name));
    input = identified(
      input,
      state.identity,
      byFile((path) => (direct.has(path) ? (state.files[path]?.id ?? 0) : 0)),
      inputsOf(producer).every((name) => inputs.isStored(name)),
    );
    const mapped = new Set(
      filesBehind(inputs.tables.filter(({ kind }) => kind === 'mapped')).map(({ path }) => path),
    );
    const version = byFile((path) => (mapped.has(path) ? (state.files[path]?.turn ?? 0) : 0));
    input = placed(input, mapped.size > 0 ? version : undefined);
  }
  const path = `/promotions/${run.config.promotions.indexOf(promotion)}`;
  const plan = planPromotion(promotion, input, inputs.scope(counter.watch), path)!;
  plan.relation = inDeclaredTypes(plan.relation, producer);
  const { columns } = plan.relation;
  const findings = new Findings();
  checkResult(producer, columns, path, findings);
  if (findings.problems[0]) throw new ProblemError({ ...findings.problems[0], code: 'reference' });
  const volatile = volatileColumns(plan.relation);
  const stable = columns.filter(({ name }) => !volatile.has(name));
  if (mode === 'append') plan.relation = fullyIdentified(plan.relation, stable);
  if (mode === 'overwrite_partition') state.volatile = [...volatile];

  run.progress({ stage: `Running ${producer.id}` });
  const result = await timed(report, 'evaluate', () =>
    inputs.settling(() =>
      executeSteps(run, plan, paths, {
        carried: mode === 'append' ? MARKS : [],
        diagnosed: !inputs.isTrusting,
      }),
    ),
  );
  report.steps = counter.reports(promotion.steps);
  report.counts = { rows_in: counter.rowsIn, rows_out: result.rows };
  if (!isResumed && result.rows === 0) state.identity = undefined;

  const turn = byFile((file) => state.files[file]?.turn ?? 0);
  if (mode === 'merge') {
    const keys = promotion.merge_keys!.map((key) => findColumn(columns, key)!);
    await checkKeys(run, `Promotion ${producer.id}`, result.table, keys, paths);
    const latest = [{ expr: turn, descending: true }, ...currentOrder(plan.relation, true)];
    const rows_deduped = await timed(report, 'dedup', () =>
      deleteDuplicates(run.db, result.table, keys, latest),
    );
    Object.assign(report.counts, { rows_deduped, rows_out: result.rows - rows_deduped });
  }
  await timed(report, 'write', async () => {
    const { merge_keys: keys, update_columns: updateColumns } = promotion;
    const takenOver = damaged ? stable : isResumed ? undefined : sharesTarget(producer) ? [] : stable;
    if (mode === 'append')
      report.counts.rows_unchanged = await deleteAdded(run, table, producer.id, result.table, takenOver);
    const write = { owner: producer.table, rows: result.table, columns, mode, keys, updateColumns, volatile };
    Object.assign(
      report.counts,
      await table.write({ ...write, partitionKeys: partitionKeysOf(producer, columns) }),
    );
    // An id mapping agrees with the merge on which of several rows counts.
    const published = plan.published.map((one) =>
      mode === 'merge' ? { ...one, mapping: sort(one.mapping, [{ expr: turn }]) } : one,
    );
    await publishMappings(run, table, published, result.kept);
  });
  await run.db.drop(result.table);
}
