import type { methods } from '../../shared/api/contract.ts';
import type { Handlers } from '../../shared/api/method.ts';
import type { ServiceContext } from './context.ts';
import { dashboardHandlers } from './dashboards/handlers.ts';
import { fileHandlers } from './files/handlers.ts';
import { editorHandlers } from './editor/handlers.ts';
import { keepVersions } from './editor/versions.ts';
import { importHandlers } from './imports/handlers.ts';
import { startSchedules } from './imports/schedules.ts';
import { lakeHandlers } from './lake/handlers.ts';
import { mirrorHandlers } from './mirror/handlers.ts';
import { pipelineHandlers } from './pipelines/handlers.ts';
import { promptDependents } from './runs/dependents.ts';
import { runHandlers } from './runs/handlers.ts';
import { followOtherProcesses } from './runs/other-processes.ts';
import { spendingHandlers } from './spending/handlers.ts';
import { statementHandlers } from './statements/handlers.ts';
import { secretHandlers } from './secrets/handlers.ts';
import { catchUp, type StartOptions } from './watch/catch-up.ts';
import { watchLake } from './watch/watcher.ts';
import { versionHandlers } from './versions/handlers.ts';
import { viewerHandlers } from './viewer/handlers.ts';

/** The handlers of the whole API. Each feature's are made once for each lake that is opened. */
export function createHandlers(
  context: ServiceContext,
  openLake: (path: string) => Promise<ServiceContext>,
): Handlers<typeof methods> {
  return {
    ...lakeHandlers(context, openLake),
    ...pipelineHandlers(context),
    ...runHandlers(context),
    ...versionHandlers(context),
    ...fileHandlers(context),
    ...importHandlers(context),
    ...secretHandlers(context),
    ...mirrorHandlers(context),
    ...viewerHandlers(context),
    ...statementHandlers(context),
    ...editorHandlers(context),
    ...dashboardHandlers(context),
    ...spendingHandlers(context),
  };
}

/** What goes on by itself in the app and in `tarn watch`, started in this order. */
export const BACKGROUND: ((context: ServiceContext, options: StartOptions) => unknown)[] = [
  followOtherProcesses,
  promptDependents,
  keepVersions,
  watchLake,
  catchUp,
  startSchedules,
];
