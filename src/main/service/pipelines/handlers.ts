import type { Handlers } from '../../../shared/api/method.ts';
import type { pipelineMethods } from '../../../shared/api/pipelines.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { withoutLiterals } from '../imports/written-imports.ts';
import { addFiles } from './add-files.ts';
import { createPipelines } from './create-pipeline.ts';
import { deletePipeline } from './delete-pipeline.ts';
import { summarise } from './summary.ts';
import { listTemplates } from './templates.ts';

export function pipelineHandlers(context: ServiceContext): Handlers<typeof pipelineMethods> {
  const { lake, configs } = context;
  return {
    'pipelines.list': () => listPipelines(lake).map((slug) => summarise(context, slug)),
    'pipelines.templates': listTemplates,
    'pipelines.create': ({ template, name }) => {
      const slugs = createPipelines(lake, template, name);
      for (const slug of slugs) {
        context.emit('pipeline.changed', { slug });
        context.queue.enqueue(slug, { trigger: 'watch' });
      }
      return { slug: slugs[0]! };
    },
    'pipelines.delete': ({ slug }) => deletePipeline(context, slug),
    'config.read': ({ slug }) => configs.read(slug),
    'config.validate': ({ slug, text }) => loadPipeline(lake, slug, text).problems,
    'config.save': async ({ slug, text, revision }) =>
      configs.save(slug, (await withoutLiterals(slug, text)).text, revision),
    'files.add': (params, signal) => addFiles(context, params, signal),
  };
}
