import { id } from '../../../shared/config/names.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { suggest } from '../../../shared/nearest.ts';
import { type Problem, toProblem } from '../../../shared/problem.ts';
import { Findings } from '../compile/config-problem.ts';
import { checkConfig } from '../validate/validate-config.ts';
import { datasetsOf, mappingsReadBy, type Producer, producersOf } from './graph.ts';
import { isMissing, readUtf8 } from './json-file.ts';
import { listPipelines } from './list-pipelines.ts';
import { withFileRows } from './lookup-files.ts';
import { configPath } from './paths.ts';

/**
 * By slug, the last two valid configs whose validity hangs on nothing but their text. Every run and every screen asks
 * again, and a preview asks about a draft in between.
 */
const selfContained = new Map<string, { text: string; config: PipelineConfig }[]>();

const readsBeyond = (producer: Producer) =>
  mappingsReadBy(producer).length > 0 ||
  datasetsOf(producer).some((dataset) => dataset.kind === 'table' && dataset.slug !== producer.slug);

function checked(lake: string, slug: string, text: string): { config?: PipelineConfig; problems: Problem[] } {
  const known = selfContained.get(slug) ?? [];
  const same = known.find((one) => one.text === text);
  if (same) return { config: same.config, problems: [] };
  const findings = new Findings();
  const config = checkConfig(lake, slug, text, findings)?.config;
  if (!config || findings.problems.length > 0) return { problems: findings.problems };
  if (!producersOf(slug, config).some(readsBeyond))
    selfContained.set(slug, [{ text, config }, ...known.slice(0, 1)]);
  return { config, problems: [] };
}

/** A pipeline's config if it is valid, else all of its problems. `text` is checked in place of the file's own. */
export function loadPipeline(
  lake: string,
  slug: string,
  text?: string,
): { config?: PipelineConfig; problems: Problem[] } {
  const refuse = (code: string, message: string, hint?: string) => ({ problems: [{ code, message, hint }] });
  const named = id.safeParse(slug);
  if (!named.success) {
    return refuse(
      'config-slug',
      `The folder name "${slug}" cannot name a pipeline.`,
      named.error.issues[0]?.message,
    );
  }
  let content = text;
  try {
    content ??= readUtf8(configPath(lake, slug));
  } catch (error) {
    if (isMissing(error))
      return refuse('config-missing', `There is no pipeline "${slug}".`, suggest(slug, listPipelines(lake)));
    return refuse('config-unreadable', `The config cannot be read: ${(error as Error).message}`);
  }
  const { config, problems } = checked(lake, slug, content);
  if (!config) return { problems };
  try {
    const lookup_mappings = withFileRows(lake, slug, config.lookup_mappings);
    return { config: { ...config, lookup_mappings }, problems: [] };
  } catch (error) {
    return { problems: [toProblem(error)] };
  }
}
