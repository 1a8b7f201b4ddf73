import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';

export function requirePipeline(lake: string, slug: string): void {
  const known = listPipelines(lake);
  if (known.includes(slug)) return;
  const hint = suggest(slug, known) ?? 'Make one with "tarn init".';
  throw new ProblemError({ code: 'not-found', message: `The lake has no pipeline "${slug}".`, hint });
}
