import type { Handlers } from '../../../shared/api/method.ts';
import type { mirrorMethods } from '../../../shared/api/mirror.ts';
import type { ServiceContext } from '../context.ts';
import { Timetable } from '../imports/timetable.ts';
import { readDraft, readSettings, removeSettings, saveSettings } from './settings.ts';
import { lastReport, mirrorPoll, syncMirror } from './sync.ts';

export function mirrorHandlers(context: ServiceContext): Handlers<typeof mirrorMethods> {
  const { lake } = context;
  return {
    'mirror.status': () => {
      const { settings = null, problem = null } = readSettings(lake);
      const poll = mirrorPoll(context);
      const nextPoll = poll ? new Timetable(context.store).nextRun(poll) : null;
      return { settings, problem, last: (settings && lastReport(context)) ?? null, nextPoll };
    },
    'mirror.save': async (draft) => {
      await saveSettings(lake, draft);
      context.emit('mirror.changed', {});
    },
    'mirror.remove': () => {
      removeSettings(lake);
      context.emit('mirror.changed', {});
    },
    'mirror.test': async (draft, signal) => {
      const { settings, given } = readDraft(lake, draft);
      const { firstObjects } = await import('../../connectors/mirror/sync.ts');
      return firstObjects(settings, signal, given);
    },
    'mirror.sync': (_, signal) => syncMirror(context, 'manual', signal),
  };
}
