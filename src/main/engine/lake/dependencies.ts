import { readFileSync } from 'node:fs';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { Findings } from '../compile/config-problem.ts';
import { readDraft } from '../validate/salvage.ts';
import { datasetsOf, Graph, inDependencyOrder, type Producer } from './graph.ts';
import { listPipelines } from './list-pipelines.ts';
import { configPath } from './paths.ts';

/** The lake's graph, from as much of each config as has the right shape. `own` stands in for one pipeline's file. */
export function lakeGraph(lake: string, own?: { slug: string; config: PipelineConfig }): Graph {
  const slugs = () => [...new Set([...listPipelines(lake), ...(own ? [own.slug] : [])])];
  return new Graph(slugs, (slug) => {
    if (slug === own?.slug) return own.config;
    try {
      return slugs().includes(slug)
        ? readDraft(readFileSync(configPath(lake, slug), 'utf8'), new Findings())?.config
        : undefined;
    } catch {
      // That pipeline's own validation says why its config cannot be opened.
      return undefined;
    }
  });
}

/** The pipelines in an order in which to run them. `reads` are those whose tables or id mappings one reads. */
export function runOrder(lake: string): { slug: string; reads: string[] }[] {
  const graph = lakeGraph(lake);
  // A table's pipeline counts even when its config is too broken to say what writes the table.
  const named = (producer: Producer) =>
    datasetsOf(producer).flatMap((dataset) => (dataset.kind === 'table' ? [dataset] : []));
  const reads = (slug: string) => {
    const read = graph.in(slug).flatMap((producer) => [...named(producer), ...graph.needs(producer)]);
    return [...new Set(read.map((one) => one.slug))].filter((other) => other !== slug);
  };
  return inDependencyOrder(listPipelines(lake), reads).map((slug) => ({ slug, reads: reads(slug) }));
}

/**
 * The runs that bring the whole lake up to date, in order. Each pipeline has one, except that pipelines which read
 * each other's tables take turns; all but a pipeline's last turn are `early`.
 */
export function runTurns(lake: string): { slug: string; reads: string[]; early: boolean }[] {
  const graph = lakeGraph(lake);
  const pipelines = runOrder(lake);
  const work = pipelines.flatMap(({ slug }): (Producer | { slug: string })[] =>
    graph.in(slug).length > 0 ? graph.in(slug) : [{ slug }],
  );
  const slugs = inDependencyOrder(work, (one) => ('kind' in one ? graph.needs(one) : []))
    .map(({ slug }) => slug)
    .filter((slug, index, all) => slug !== all[index - 1]);
  return slugs.map((slug, index) => ({
    ...pipelines.find((one) => one.slug === slug)!,
    early: slugs.lastIndexOf(slug) > index,
  }));
}
