import type { Source } from '../../../shared/config/source.ts';
import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { isSample } from './samples.ts';
import { DEFAULT_TEMPLATE } from './templates.ts';

const unclear = (message: string, hint?: string) => new ProblemError({ code: 'usage', message, hint });

function choosePipeline(lake: string): string {
  const all = listPipelines(lake);
  if (all.includes(DEFAULT_TEMPLATE)) return DEFAULT_TEMPLATE;
  const [only, ...others] = all.length > 1 ? all.filter((slug) => !isSample(lake, slug)) : all;
  if (only && others.length === 0) return only;
  if (all.length === 0)
    throw unclear('The lake has no pipeline to add files to.', 'Make one with "tarn init".');
  throw unclear('Say which pipeline the files are for.', `Choose from: ${all.join(', ')}.`);
}

/** Where added files go: to the source named, else to the only one, or the only one of bank statements. */
export function chooseSource(
  context: ServiceContext,
  named: { slug?: string; source?: string },
): { slug: string; source: Source } {
  const slug = named.slug ?? choosePipeline(context.lake);
  const sources = context.configs.load(slug).source_containers;
  const ids = sources.map(({ id }) => id);
  const banks = sources.filter(({ format }) => format === 'bank_statement');
  const [likely, ...rivals] = banks.length > 0 ? banks : sources;
  const unnamed = rivals.length === 0 ? likely : undefined;
  const source = named.source === undefined ? unnamed : sources.find(({ id }) => id === named.source);
  if (source) return { slug, source };
  if (ids.length === 0)
    throw unclear(`The pipeline ${slug} has no source to put files in.`, 'Add one to its config.');
  if (named.source !== undefined)
    throw unclear(`The pipeline ${slug} has no source "${named.source}".`, suggest(named.source, ids));
  throw unclear(`Say which source of ${slug} the files are for.`, `Choose from: ${ids.join(', ')}.`);
}
