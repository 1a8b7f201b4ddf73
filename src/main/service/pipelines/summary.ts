import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import type { PipelineSummary } from '../../../shared/api/pipelines.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { valueAt } from '../../../shared/json/value.ts';
import { configPath } from '../../engine/lake/paths.ts';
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

/** A pipeline keeps its name while its config is being mended. */
function nameAsWritten(lake: string, slug: string): string | undefined {
  try {
    const name = valueAt(parse(readFileSync(configPath(lake, slug), 'utf8')), '/name');
    return typeof name === 'string' && name.trim() ? name : undefined;
  } catch {
    // Its problems say why the file cannot be opened.
    return undefined;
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
    name: (config ? config.name : nameAsWritten(lake, slug)) ?? slug,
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
