import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { id } from '../../../shared/config/names.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { suggest } from '../../../shared/nearest.ts';
import type { Problem } from '../../../shared/problem.ts';
import { validateConfig } from '../validate/validate-config.ts';
import { isMissing, namesIn } from './json-file.ts';
import { configPath } from './paths.ts';

/** The slugs of the lake's pipelines, valid or not. */
export const listPipelines = (lake: string) =>
  namesIn(join(lake, 'pipelines')).filter(
    (slug) => !slug.startsWith('.') && existsSync(configPath(lake, slug)),
  );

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
  try {
    return validateConfig(text ?? readFileSync(configPath(lake, slug), 'utf8'));
  } catch (error) {
    if (!isMissing(error)) throw error;
    return refuse('config-missing', `There is no pipeline "${slug}".`, suggest(slug, listPipelines(lake)));
  }
}
