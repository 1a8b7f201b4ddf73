import type { dashboardMethods } from '../../../shared/api/dashboards.ts';
import type { Handlers } from '../../../shared/api/method.ts';
import { type Dashboard, dashboard as dashboardSchema } from '../../../shared/dashboard.ts';
import { freeName } from '../../../shared/free-name.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { ServiceContext } from '../context.ts';
import { slugFor } from '../pipelines/create-pipeline.ts';
import { requirePipeline } from '../pipelines/require-pipeline.ts';
import { summarise } from '../pipelines/summary.ts';
import {
  createDashboard,
  dashboardChanged,
  dashboardIds,
  drillOf,
  editDashboard,
  listDashboards,
  readDashboard,
} from './dashboard-files.ts';

/** DuckDB is loaded at the first call that needs it. */
export function dashboardHandlers(context: ServiceContext): Handlers<typeof dashboardMethods> {
  const { lake } = context;
  const run = async (
    slug: string,
    dashboard: Dashboard,
    chosen: Record<string, string>,
    signal: AbortSignal,
  ) => (await import('./run-dashboard.ts')).runDashboard(lake, slug, dashboard, chosen, signal);

  return {
    'dashboards.list': ({ slug }) => listDashboards(lake, slug),
    'dashboards.run': ({ slug, id, chosen }, signal) =>
      run(slug, readDashboard(lake, slug, id), chosen, signal),

    async 'dashboards.drill'({ slug, id, panel }) {
      const { standalone } = await import('../../engine/query/query-set.ts');
      const dashboard = readDashboard(lake, slug, id);
      const tables = summarise(context, slug).tables.flatMap((table) =>
        table.rows === null ? [] : table.id,
      );
      return { sql: standalone({ home: slug, views: dashboard.views }, tables, drillOf(dashboard, panel)) };
    },

    async 'dashboards.addPanel'({ slug, name, panel }, signal) {
      requirePipeline(lake, slug);
      const found = listDashboards(lake, slug).find((one) => one.name.toLowerCase() === name.toLowerCase());
      const alone = dashboardSchema.parse({ version: 1, name, panels: [panel] });
      const trial = found ? { ...readDashboard(lake, slug, found.id), panels: alone.panels } : alone;
      const { problem } = (await run(slug, trial, {}, signal)).panels[0]!;
      if (problem) throw new ProblemError(problem);

      const id = found?.id ?? freeName(slugFor(name), dashboardIds(lake, slug));
      if (!found) createDashboard(lake, slug, id, name);
      const lines = panel.sql.trim().split(/\r?\n/);
      const value = { ...panel, sql: lines.length > 1 ? lines : lines[0] };
      editDashboard(lake, slug, id, { path: ['panels', -1], value, insert: true });
      context.emit('pipeline.changed', { slug });
      return { id };
    },

    'dashboards.removePanel'({ slug, id, panel, title }) {
      if (readDashboard(lake, slug, id).panels[panel]?.title !== title) throw dashboardChanged();
      editDashboard(lake, slug, id, { path: ['panels', panel], value: undefined });
      context.emit('pipeline.changed', { slug });
    },
  };
}
