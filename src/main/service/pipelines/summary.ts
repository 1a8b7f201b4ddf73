import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { whyPaused } from '../../engine/lake/pause.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { listManifests, rowCount } from '../../engine/write/manifest.ts';
import type { ServiceContext } from '../context.ts';
import { dashboardIds } from '../dashboards/dashboard-files.ts';
import { isSample } from './samples.ts';

function committedRows(lake: string, slug: string): Map<string, number> {
  try {
    return new Map(listManifests(lake, slug).map(({ table, parts }) => [table, rowCount(parts)]));
  } catch {
    // The pipeline's runs report a damaged record; it must not take the list of pipelines with it.
    return new Map();
  }
}

function describeTables(
  config: PipelineConfig | undefined,
  rows: Map<string, number>,
): PipelineSummary['tables'] {
  const declared = config?.analytic_tables ?? [];
  const ids = new Set([
    ...declared.map(({ id }) => id),
    ...(config?.imports.map(({ targetStore }) => targetStore) ?? []),
    ...(config?.promotions.map(({ conformed_table }) => conformed_table) ?? []),
    ...rows.keys(),
  ]);
  return [...ids].map((id) => ({
    id,
    name: declared.find((table) => table.id === id)?.name ?? id,
    rows: rows.get(id) ?? null,
    ...(config?.imports.some(({ targetStore }) => targetStore === id) && { isImported: true }),
  }));
}

export function summarise({ lake, store }: ServiceContext, slug: string): PipelineSummary {
  const { config, problems } = loadPipeline(lake, slug);
  return {
    slug,
    name: config?.name ?? slug,
    sample: isSample(lake, slug),
    sources: (config?.source_containers ?? []).map(({ id, name, path_prefix, format }) => ({
      id,
      name,
      path_prefix,
      format,
    })),
    tables: describeTables(config, committedRows(lake, slug)),
    dashboards: dashboardIds(lake, slug),
    problems,
    paused: whyPaused(lake, slug),
    lastRun: store.runs.lastFinished(slug) ?? null,
  };
}
