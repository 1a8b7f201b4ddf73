import { watch } from 'chokidar';
import { toProblem } from '../../../shared/problem.ts';
import { listPipelines } from '../../engine/lake/list-pipelines.ts';
import { withLock } from '../../engine/lake/lock.ts';
import { lakePath, OWN_FOLDERS } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';
import { ADDING_LOCK } from '../pipelines/add-files.ts';
import { QuietMoment } from './quiet-moment.ts';
import { SourceIndex } from './source-index.ts';

const UNWATCHED = new Set<string>([...OWN_FOLDERS, '.git']);

/** A pipeline's config, the rows of one of its lookups, a dashboard, or its folder as a whole. */
const CONFIG_PATH = /^pipelines\/([^/]+)(?:\/(?:dashboards\/)?\w[^/]*\.json)?$/;

function noteFault(context: ServiceContext, error: unknown): void {
  const { notices } = context.store;
  if (context.signal.aborted || notices.some(({ code }) => code === 'watch')) return;
  notices.push({
    code: 'watch',
    message: `Part of the lake cannot be watched: ${toProblem(error).message}`,
    hint: 'Files there are read at the next run.',
  });
}

/** An event only prompts a look: the engine's fingerprints decide what is done. */
export async function watchLake(context: ServiceContext): Promise<void> {
  const { lake, queue, signal } = context;
  const moments = new Map<string, QuietMoment>();

  async function prompt(slug: string, paths: Set<string>): Promise<void> {
    if ([...paths].some((path) => CONFIG_PATH.exec(path)?.[1] === slug)) {
      const wasThere = sources.slugs.includes(slug);
      if (sources.refresh(slug) || wasThere) context.emit('pipeline.changed', { slug });
    }
    // Whoever is adding files reads them too, so that their result says what came of them.
    await withLock(lake, ADDING_LOCK, signal, () => {});
    if (listPipelines(lake).includes(slug)) await queue.run(slug, { trigger: 'watch' });
  }

  function note(slug: string, path: string): void {
    const moment =
      moments.get(slug) ??
      new QuietMoment((paths) => prompt(slug, paths).catch((error) => noteFault(context, error)));
    moments.set(slug, moment);
    moment.note(path);
  }

  const watcher = watch(lake, {
    ignored: (path) => UNWATCHED.has(lakePath(lake, path)),
    ignoreInitial: true,
    ignorePermissionErrors: true,
    // Waiting to see whether a removed file comes back is the quiet moment's job.
    atomic: false,
  });
  watcher.on('error', (error) => noteFault(context, error));
  const { promise: scanned, resolve } = Promise.withResolvers<void>();
  watcher.once('ready', resolve);
  signal.addEventListener('abort', () => resolve());
  context.onClose(async () => {
    await watcher.close();
    for (const moment of moments.values()) moment.stop();
  });
  await scanned;

  const sources = new SourceIndex(lake);
  watcher.on('all', (_event, absolutePath) => {
    const path = lakePath(lake, absolutePath);
    for (const slug of [...(CONFIG_PATH.exec(path)?.slice(1) ?? []), ...sources.readersOf(path)])
      note(slug, path);
  });
}
