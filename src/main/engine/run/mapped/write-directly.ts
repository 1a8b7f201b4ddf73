import { randomUUID } from 'node:crypto';
import { outwardList, emitPlan } from '../../compile/emit-plan.ts';
import { ORIGIN } from '../../compile/expr.ts';
import type { Stream } from '../../read/source-reader.ts';
import { hasValues } from '../../write/batches.ts';
import type { Part } from '../../write/manifest.ts';
import { splitOrigin } from '../../write/origins.ts';
import { partitionId } from '../../write/partition-folders.ts';
import { checkPartitionLimit, keyColumns, partitionValuesSql } from '../../write/shares.ts';
import type { Staging } from '../../write/stage.ts';
import type { RunContext } from '../run-context.ts';
import type { MappingJob } from './job.ts';

/** With fewer files than this, the cores do better to share each one. */
const FEWEST_FILES = 8;

/** Whether no row's fate depends on another row's. */
const rowsStandAlone = ({ dedupKeys, assertions, shape }: MappingJob) =>
  shape.partitionKeys.length > 0 &&
  dedupKeys.length === 0 &&
  assertions.every(({ code }) => code === 'null-partition-key');

/**
 * Where each file is a partition of its own, as monthly exports are, writes each part as its file is read and keeps
 * no rows. The files' first and last rows suggest that this is so, and every row is then checked as it passes. At the
 * first doubt it gives nothing, and the rows go the usual way, which finds the cause.
 */
export async function writeDirectly(
  run: RunContext,
  job: MappingJob,
  stream: Stream,
  staging: Staging,
  paths: string[],
): Promise<Part[] | undefined> {
  if (!rowsStandAlone(job) || stream.expected.size < FEWEST_FILES) return undefined;
  const { shape, mapping } = job;
  const slot = randomUUID();
  const { relation } = job.plan(slot, []);
  const planned = emitPlan(relation);
  const evaluated = (sql: string) => `(${planned.replace(slot, () => sql)})`;
  const keys = keyColumns(shape);
  const payload = outwardList(shape.columns.filter((column) => !keys.includes(column)));
  const unmarked = relation.hidden.map(({ name }) => `${name} IS ${name === ORIGIN.name ? 'NOT ' : ''}NULL`);

  try {
    const { ends, files } = stream.byFile();
    const found = await run.db.rows<Pick<Part, 'values'>>(
      `SELECT ${partitionValuesSql(shape)} AS "values" FROM ${evaluated(ends)}`,
    );
    const ids = found.map(({ values }) => partitionId(values));
    const oneEach =
      ids.length === 2 * files.length &&
      new Set(ids).size === files.length &&
      ids.every((id, index) => id === ids[index ^ 1]);
    if (!oneEach || found.some(({ values }) => values.includes(null))) return undefined;

    const wholes = files.map(({ sql, origin, rows }, index) => {
      const { values } = found[2 * index]!;
      const sound = [...unmarked, ...hasValues(keys, values)].join(' AND ');
      const query = `SELECT ${payload} FROM ${evaluated(sql)} WHERE CASE WHEN ${sound} THEN true ELSE error('in doubt') END`;
      return { values, query, origin, rows, path: paths[splitOrigin(origin).rank]! };
    });
    checkPartitionLimit(wholes);
    return await staging.writeWholes(shape, mapping.id, wholes);
  } catch {
    run.signal.throwIfAborted();
    return undefined;
  }
}
