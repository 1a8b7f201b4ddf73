import type { FileChoices, FileReader } from '../../../shared/api/files.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import type { JsonEdit } from '../../../shared/json/edit.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { sourcePrefix } from '../../engine/compile/source-columns.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { ownOptions } from '../../engine/read/list-files.ts';
import type { ServiceContext } from '../context.ts';

/** The sources whose folder holds a file, each with the file's key under `files`. */
function sourcesHolding(config: PipelineConfig | undefined, file: string) {
  return (config?.source_containers ?? []).flatMap((source, index) => {
    const folder = `${sourcePrefix(source)}/`;
    if (!file.startsWith(folder)) return [];
    const name = file.slice(folder.length);
    return { source, index, name, options: ownOptions(source, name) ?? {} };
  });
}

export function readersOf(lake: string, file: string): FileReader[] {
  return listPipelines(lake).flatMap((slug) => {
    const [first] = sourcesHolding(loadPipeline(lake, slug).config, file);
    return first ? { slug, format: first.source.format, options: first.options } : [];
  });
}

/** Keeps whatever else the config says about the file, and leaves no empty entry behind. */
export function chooseForFile(
  context: ServiceContext,
  slug: string,
  file: string,
  choices: FileChoices,
): void {
  const { date_format, decimal_mark, skip } = choices;
  const edits = sourcesHolding(context.configs.load(slug), file).map(({ index, name, options }): JsonEdit => {
    const entries = Object.entries({ ...options, date_format, decimal_mark, skip });
    const given = entries.filter(([, value]) => value !== undefined);
    return {
      path: ['source_containers', index, 'files', name],
      value: given.length > 0 ? Object.fromEntries(given) : undefined,
    };
  });
  if (edits.length === 0) {
    throw new ProblemError({ code: 'not-found', message: `No source of ${slug} holds this file.`, file });
  }
  context.configs.edit(slug, edits);
}
