import { app, dialog, powerMonitor, session } from 'electron';
import { toProblem } from '../../shared/problem.ts';
import type { Service } from '../service/service.ts';
import { catchUp } from '../service/watch/catch-up.ts';
import { serveRenderer } from './app-protocol.ts';
import { openFirstLake } from './first-lake.ts';
import { connectRenderer } from './ipc.ts';
import { MainWindow } from './main-window.ts';
import { installMenu } from './menu.ts';
import { notifyOfProblems } from './notifications.ts';
import { remember } from './preferences.ts';
import { installTray } from './tray.ts';

/** As in electron-builder.yml: Windows shows notifications only under the installer's id. */
const APP_ID = 'app.tarn.desktop';

function lockDownSession(): void {
  const isAllowed = (permission: string) => permission === 'clipboard-sanitized-write';
  session.defaultSession.setPermissionRequestHandler((_page, permission, answer) =>
    answer(isAllowed(permission)),
  );
  session.defaultSession.setPermissionCheckHandler((_page, permission) => isAllowed(permission));
  session.defaultSession.setSpellCheckerEnabled(false);
}

/**
 * Exiting during a query aborts the process, so runs are cancelled and awaited first. That is done at `will-quit`:
 * at `before-quit` a window with unsaved edits can still call the quitting off.
 */
function closeBeforeExit(service: Service): void {
  app.on('will-quit', (event) => {
    event.preventDefault();
    void service.close().finally(() => app.exit());
  });
}

function showProblem(title: string, error: unknown): void {
  const { message, hint } = toProblem(error);
  dialog.showErrorBox(title, [message, hint].filter(Boolean).join('\n\n'));
}

export function reportFatal(error: unknown): void {
  showProblem('Tarn cannot start', error);
  app.quit();
}

export async function startDesktop(): Promise<void> {
  if (process.platform === 'win32') app.setAppUserModelId(APP_ID);
  // Having a listener stops the default, which is to quit: the lake is watched from the tray.
  app.on('window-all-closed', () => {});
  const service = await openFirstLake();
  if (!service) return app.quit();
  closeBeforeExit(service);

  const window = new MainWindow();
  lockDownSession();
  serveRenderer();
  connectRenderer(service, window);
  installMenu(window);
  window.show();
  installTray(window);
  notifyOfProblems(service, window);

  app.on('second-instance', () => window.show());
  app.on('activate', () => window.show());
  powerMonitor.on('resume', () => catchUp(service.context));
  service.events.on('lake.opened', ({ path }) => remember({ lake: path }));
  // The window stays, so that another lake can be chosen.
  await service.start({ screen: true }).catch((error) => showProblem('Tarn cannot watch this lake', error));
}
