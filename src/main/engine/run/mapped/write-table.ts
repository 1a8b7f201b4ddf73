import type { Table } from '../../../../shared/config/mapping.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { lakePath } from '../../lake/paths.ts';
import { commitTable } from '../../write/commit.ts';
import { manifestPath, readManifest } from '../../write/manifest.ts';
import { inPartitionOrder } from '../../write/partition-folders.ts';
import { checkPartitionLimit } from '../../write/shares.ts';
import { Staging } from '../../write/stage.ts';
import type { RunContext } from '../run-context.ts';
import type { Sources } from '../sources.ts';
import { timed, type Written } from '../writer.ts';
import { mappedShape, mappingJob } from './job.ts';
import type { MappingState } from './state.ts';
import { updateMapping } from './update-mapping.ts';

/** Brings a table up to date with its mappings' sources, in one commit. */
export async function writeMappedTable(
  table: Table,
  run: RunContext,
  sources: Sources,
  written: Written,
): Promise<void> {
  const { lake, slug, config } = run;
  const previous = readManifest<MappingState>(lake, slug, table.id);
  if (previous?.kind === 'stored') {
    throw new ProblemError({
      code: 'table-kind',
      message: `The table ${table.id} holds rows that a promotion or an import stored, and a mapping would replace them.`,
      hint: `Give the mapping's table another id, or delete ${lakePath(lake, manifestPath(lake, slug, table.id))} to let them go.`,
    });
  }
  const shape = mappedShape(table);
  const staging = new Staging(run, previous);
  const parts = [];
  const writers: Record<string, MappingState> = {};
  let changed = Object.keys(previous?.writers ?? {}).some(
    (id) => !written.nodes.some((node) => node.id === id),
  );

  for (const report of written.nodes) {
    const job = mappingJob(
      config,
      config.mappings.find(({ id }) => id === report.id)!,
    );
    const result = await updateMapping({ run, sources, previous, staging, written }, job, report);
    parts.push(result?.parts ?? previous!.parts.filter(({ writer }) => writer === report.id));
    writers[report.id] = result?.state ?? previous!.writers[report.id]!;
    if (result) report.outcome = 'written';
    changed ||= result !== undefined;
  }
  if (!changed) return;

  const all = inPartitionOrder(parts.flat(), shape);
  checkPartitionLimit(all);
  run.signal.throwIfAborted();
  await timed(written.nodes.at(-1)!, 'commit', () =>
    commitTable(lake, {
      slug,
      table: table.id,
      commit: staging.commit,
      runId: run.runId,
      kind: 'mapped',
      ...shape,
      parts: all,
      attachments: {},
      writers,
    }),
  );
}
