import type { MirrorReport } from '../../../shared/mirror.ts';
import type { Trigger } from '../../../shared/run.ts';
import { mirrorFolder } from '../../connectors/mirror/destination.ts';
import { runOrder } from '../../engine/lake/dependencies.ts';
import { lakePath } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';
import type { Recurring } from '../imports/timetable.ts';
import { SourceIndex } from '../watch/source-index.ts';
import { readSettings, requireSettings } from './settings.ts';

const LAST_REPORT = 'mirror-report';

export const lastReport = ({ store }: ServiceContext) => store.get<MirrorReport>(LAST_REPORT);

/** Runs the pipelines that read the mirror's folder, and those that read their tables. */
async function runReaders({ lake, queue }: ServiceContext, folder: string, trigger: Trigger): Promise<void> {
  const affected = new Set(new SourceIndex(lake).readersOf(lakePath(lake, mirrorFolder(lake, folder))));
  for (const { slug, reads } of runOrder(lake)) {
    if (!affected.has(slug) && !reads.some((other) => affected.has(other))) continue;
    affected.add(slug);
    await queue.run(slug, { trigger });
  }
}

export async function syncMirror(
  context: ServiceContext,
  trigger: Trigger,
  signal: AbortSignal,
): Promise<MirrorReport> {
  const settings = requireSettings(context.lake);
  const { synchronise } = await import('../../connectors/mirror/sync.ts');
  const report = await synchronise(context.lake, settings, signal, async ({ downloaded }) => {
    if (downloaded > 0) await runReaders(context, settings.folder, trigger);
  });
  context.store.set(LAST_REPORT, report);
  context.emit('mirror.changed', {});
  return report;
}

/** The mirror's poll, if it has one. */
export function mirrorPoll(context: ServiceContext): Recurring | undefined {
  const minutes = readSettings(context.lake).settings?.poll_minutes;
  if (minutes === undefined) return undefined;
  return {
    key: 'mirror',
    timing: { interval_minutes: minutes },
    isNew: () => true,
    fire: () => syncMirror(context, 'watch', context.signal),
    moved: () => context.emit('mirror.changed', {}),
  };
}
