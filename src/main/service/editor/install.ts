import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { freeName } from '../../../shared/free-name.ts';
import { editJson } from '../../../shared/json/edit.ts';
import { holdConnections } from '../../connectors/consent.ts';
import { namesIn } from '../../engine/lake/json-file.ts';
import { configPath, pipelineDir, resolveInside } from '../../engine/lake/paths.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { sourceFolder } from '../../engine/read/list-files.ts';
import type { ServiceContext } from '../context.ts';
import { slugFor } from '../pipelines/create-pipeline.ts';

/** The files of a pipeline's folder that go with its config. Raw files never do. */
export const COMPANION = /^dashboards\/\w[\w -]{0,99}\.json$/;

export function companionsOf(lake: string, slug: string): Record<string, string> {
  const folder = pipelineDir(lake, slug);
  const names = namesIn(join(folder, 'dashboards')).map((name) => `dashboards/${name}`);
  const read = (name: string) => new TextDecoder().decode(readFileSync(join(folder, name)));
  return Object.fromEntries(names.filter((name) => COMPANION.test(name)).map((name) => [name, read(name)]));
}

/** A slug whose folder does not exist, so that a new pipeline meets no files of an earlier one. */
export const freeSlug = (lake: string, name: string) =>
  freeName(slugFor(name), namesIn(join(lake, 'pipelines')));

/** Makes a config's references to its own tables, as `<slug>.<table>`, follow it to a new slug. */
export const withOwnTables = (text: string, from: string, to: string) =>
  text.replace(
    /(?<="(?:source_table|target_dataset|table)"\s*:\s*"|"source_tables"\s*:\s*\[[^\]]*")[\w-]+(?=\.)/g,
    (slug) => (slug === from ? to : slug),
  );

export const withName = (text: string, name: string) => editJson(text, [{ path: ['name'], value: name }]);

interface NewPipeline {
  slug: string;
  text: string;
  companions?: Record<string, string>;
  /** It may connect nowhere until the user has accepted its hosts. */
  isHeld?: boolean;
}

/** Writes nothing unless the config is valid. */
export function installPipeline(
  context: ServiceContext,
  { slug, text, companions = {}, isHeld }: NewPipeline,
) {
  const { lake } = context;
  const { config, problems } = loadPipeline(lake, slug, text);
  if (!config) throw new ProblemError(problems[0]!);
  if (isHeld) holdConnections(lake, slug);
  mkdirSync(pipelineDir(lake, slug), { recursive: true });
  for (const source of config.source_containers) mkdirSync(sourceFolder(lake, source), { recursive: true });
  for (const [name, content] of Object.entries(companions)) {
    const path = resolveInside(pipelineDir(lake, slug), name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, content);
  }
  // The config comes last: with it the pipeline exists, and may be run at once.
  writeFileAtomic.sync(configPath(lake, slug), text);
  context.emit('pipeline.changed', { slug });
  return { slug };
}
