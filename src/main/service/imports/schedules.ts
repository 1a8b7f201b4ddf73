import type { Import } from '../../../shared/config/import.ts';
import { connectionsHeld } from '../../connectors/consent.ts';
import { FetchLog } from '../../connectors/fetch-log.ts';
import type { ServiceContext } from '../context.ts';
import { mirrorPoll } from '../mirror/sync.ts';
import { Scheduler } from './scheduler.ts';
import type { Recurring } from './timetable.ts';
import { allImports } from './written-imports.ts';

/** An import's schedule, if one is in force. */
export function importSchedule(
  context: ServiceContext,
  slug: string,
  { id, schedule }: Import,
): Recurring | undefined {
  const { lake } = context;
  if (!schedule?.enabled || connectionsHeld(lake, slug)) return undefined;
  return {
    key: `import:${slug}/${id}`,
    timing: schedule,
    isNew: () => new FetchLog(lake, slug, id).length() === 0,
    fire: () => context.queue.run(slug, { trigger: 'schedule', fetch: [id] }),
    moved: () => context.emit('imports.changed', { slug }),
  };
}

/** Keeps every import's schedule and the mirror's poll going, until the lake closes. */
export function startSchedules(context: ServiceContext): void {
  let imports: (Import & { slug: string })[] | undefined;
  const scheduler = new Scheduler(context, () => {
    imports ??= allImports(context);
    const jobs = [...imports.map((one) => importSchedule(context, one.slug, one)), mirrorPoll(context)];
    return jobs.filter((job) => job !== undefined);
  });
  context.on('pipeline.changed', () => {
    imports = undefined;
    scheduler.look();
  });
  context.on('imports.changed', () => scheduler.look());
  context.on('mirror.changed', () => scheduler.look());
  scheduler.look();
}
