import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { z } from 'zod';
import type { BundleSummary } from '../../../shared/api/editor.ts';
import { configHosts } from '../../../shared/config/hosts.ts';
import { id } from '../../../shared/config/names.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { rewrite } from '../../../shared/json/rewrite.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { COMPANION, companionsOf, freeSlug, installPipeline, withName, withOwnTables } from './install.ts';

const bundleSchema = z.object({
  tarn_pipeline: z.literal(1),
  slug: id,
  config: z.record(z.string(), z.unknown()),
  files: z.record(z.string(), z.string()).default({}),
});

export const bundleName = (slug: string) => `${slug}.tarn.json`;

const asText = (value: unknown) => rewrite('{}\n', value);

/**
 * A pipeline as one file. Only a valid config goes in, as that cannot have a password written out, and its
 * comments stay behind, as they could.
 */
export function exportBundle({ lake, configs }: ServiceContext, slug: string): string {
  const { text } = configs.read(slug);
  configs.load(slug, text);
  return asText({ tarn_pipeline: 1, slug, config: readJsonc(text), files: companionsOf(lake, slug) });
}

function readBundleJson(path: string): unknown {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new ProblemError({ code: 'not-found', message: `There is no file ${path}.` });
  if (stats.size > 2 * LIMITS.configBytes) {
    throw new ProblemError({ code: 'limit', message: `${basename(path)} is too large to be a pipeline.` });
  }
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function openBundle(lake: string, path: string) {
  const bundle = bundleSchema.safeParse(readBundleJson(path)).data;
  if (!bundle) {
    throw new ProblemError({
      code: 'usage',
      message: `${basename(path)} is not an exported pipeline.`,
      hint: 'Make one with "Export as a file" or "tarn pipeline export".',
    });
  }
  const stray = Object.keys(bundle.files).find((name) => !COMPANION.test(name));
  if (stray !== undefined) {
    throw new ProblemError({
      code: 'unsafe-path',
      message: `A pipeline cannot bring the file "${stray}" with it.`,
    });
  }
  const { config, problems } = loadPipeline(lake, bundle.slug, JSON.stringify(bundle.config));
  if (!config) throw new ProblemError(problems[0]!);
  return { ...bundle, name: config.name || bundle.slug, hosts: configHosts(config) };
}

export function inspectBundle(lake: string, path: string): BundleSummary {
  const { name, files, hosts } = openBundle(lake, path);
  return { name, files: Object.keys(files), hosts };
}

/** Makes a new pipeline, never over another. Sources in the old pipeline's folder move to the new one's. */
export function importBundle(
  context: ServiceContext,
  request: { path: string; name?: string; acceptHosts: boolean },
) {
  const bundle = openBundle(context.lake, request.path);
  const name = request.name ?? bundle.name;
  const slug = freeSlug(context.lake, name === bundle.name ? bundle.slug : name);
  const text = withOwnTables(asText(bundle.config), bundle.slug, slug).replaceAll(
    `"path_prefix": "pipelines/${bundle.slug}/`,
    `"path_prefix": "pipelines/${slug}/`,
  );
  const isHeld = bundle.hosts.length > 0 && !request.acceptHosts;
  return installPipeline(context, { slug, text: withName(text, name), companions: bundle.files, isHeld });
}
