import { readdirSync, rmdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { configPath, lakePath, pipelineDir } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';
import { SourceIndex } from '../watch/source-index.ts';
import { requirePipeline } from './require-pipeline.ts';
import { removeSampleFiles } from './samples.ts';

function removeEmptyFolders(folder: string, isNeeded: (folder: string) => boolean): void {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (entry.isDirectory()) removeEmptyFolders(join(folder, entry.name), isNeeded);
  }
  if (readdirSync(folder).length === 0 && !isNeeded(folder)) rmdirSync(folder);
}

/** Removes a pipeline's config, tables and history, and none of the user's files. */
export async function deletePipeline(context: ServiceContext, slug: string): Promise<void> {
  const { lake } = context;
  requirePipeline(lake, slug);
  // The config goes first, so that no run which starts meanwhile can write the tables again.
  rmSync(configPath(lake, slug));
  await context.queue.cancel(({ pipeline }) => pipeline === slug);
  await context.engine.call('dropTables', { lake, slug });
  await removeSampleFiles(lake, slug);
  const sources = new SourceIndex(lake);
  removeEmptyFolders(
    pipelineDir(lake, slug),
    (folder) => sources.readersOf(lakePath(lake, folder)).length > 0,
  );
  context.store.runs.trim(slug, 0);
  context.emit('pipeline.changed', { slug });
}
