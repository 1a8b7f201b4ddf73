import type { fileMethods } from '../../../shared/api/files.ts';
import type { Handlers } from '../../../shared/api/method.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import type { ServiceContext } from '../context.ts';
import { chooseForFile, readersOf } from './file-options.ts';

export function fileHandlers(context: ServiceContext): Handlers<typeof fileMethods> {
  const { lake, engine } = context;
  return {
    'files.list': ({ file }, signal) => {
      const pipelines = listPipelines(lake).map((slug) => ({
        slug,
        problems: context.store.runs.lastFinished(slug)?.problems ?? [],
      }));
      return engine.call('listRawFiles', { lake, pipelines, only: file }, { signal });
    },
    'files.lines': async ({ file, from, count }, signal) => {
      const lines = await engine.call('readLines', { lake, file, from, count: count + 1 }, { signal });
      return { from, lines: lines.slice(0, count), hasMore: lines.length > count };
    },
    'files.readers': ({ file }) => readersOf(lake, file),
    'files.choose': ({ slug, file, choices }) => chooseForFile(context, slug, file, choices),
  };
}
