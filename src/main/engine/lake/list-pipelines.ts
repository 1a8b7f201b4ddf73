import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { namesIn } from './json-file.ts';
import { configPath } from './paths.ts';

/** The slugs of the lake's pipelines, valid or not. */
export const listPipelines = (lake: string) =>
  namesIn(join(lake, 'pipelines')).filter(
    (slug) => !slug.startsWith('.') && existsSync(configPath(lake, slug)),
  );
