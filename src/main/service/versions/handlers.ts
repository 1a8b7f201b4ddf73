import { randomUUID } from 'node:crypto';
import type { Handlers } from '../../../shared/api/method.ts';
import type { versionMethods } from '../../../shared/api/versions.ts';
import { NO_COUNTS, type NodeReport } from '../../../shared/run.ts';
import { resumePipeline, whyPaused } from '../../engine/lake/pause.ts';
import type { ServiceContext } from '../context.ts';
import { requirePipeline } from '../pipelines/require-pipeline.ts';

export function versionHandlers(context: ServiceContext): Handlers<typeof versionMethods> {
  const { lake, engine } = context;
  return {
    'versions.list': async (name, signal) =>
      (await import('../../engine/write/list-versions.ts')).listVersions(lake, name, signal),

    'versions.restore': async ({ slug, table, version }, signal) => {
      requirePipeline(lake, slug);
      const { queue } = context;
      const runId = randomUUID();
      await engine.call('restoreVersion', { lake, slug, table, version, runId }, { signal });
      const node: NodeReport = {
        kind: 'restore',
        id: table,
        table,
        outcome: 'written',
        reason: `version ${version} was brought back`,
        counts: {},
        timings: {},
      };
      context.emit('tables.changed', { slug, tables: [table] });
      // The history is also how other processes learn of it.
      const problems = [whyPaused(lake, slug)].filter((problem) => problem !== undefined);
      const outcome = { counts: NO_COUNTS, problems, nodes: [node], changedTables: [table] };
      return queue.record(slug, { trigger: 'manual' }, { ...outcome, status: 'completed' }, runId);
    },

    'pipelines.resume': ({ slug }) => {
      requirePipeline(lake, slug);
      resumePipeline(lake, slug);
      return context.queue.run(slug, { trigger: 'manual' });
    },
  };
}
