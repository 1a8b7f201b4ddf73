import manifest from '../../../../package.json' with { type: 'json' };
import type { LakeInfo, lakeMethods } from '../../../shared/api/lake.ts';
import type { Handlers } from '../../../shared/api/method.ts';
import { resolveInside } from '../../engine/lake/paths.ts';
import type { ServiceContext } from '../context.ts';

function describeLake({ lake, host, store }: ServiceContext): LakeInfo {
  return { path: lake, host: host.kind, version: manifest.version, notices: store.notices };
}

export function lakeHandlers(
  context: ServiceContext,
  openLake: (path: string) => Promise<ServiceContext>,
): Handlers<typeof lakeMethods> {
  return {
    'lake.info': () => describeLake(context),
    'lake.open': async ({ path }) => {
      const opened = await openLake(path);
      const info = describeLake(opened);
      opened.emit('lake.opened', info);
      return info;
    },
    'host.pick': ({ kind }) => context.host.pick(kind),
    'host.reveal': ({ path }) => context.host.reveal(resolveInside(context.lake, path)),
  };
}
