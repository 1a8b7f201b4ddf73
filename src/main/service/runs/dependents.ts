import { runOrder } from '../../engine/lake/dependencies.ts';
import type { ServiceContext } from '../context.ts';

/** A table with a new version prompts the pipelines that read it. */
export function promptDependents(context: ServiceContext): void {
  context.on('tables.changed', ({ slug: changed }) => {
    for (const { slug, reads } of runOrder(context.lake)) {
      if (slug !== changed && reads.includes(changed)) context.queue.enqueue(slug, { trigger: 'dependency' });
    }
  });
}
