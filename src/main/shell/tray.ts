import { app, Menu, Tray } from 'electron';
import { packagePath } from '../engine/lake/paths.ts';
import type { MainWindow } from './main-window.ts';

/** Shows that the lake is still watched when the window is closed, and leads back to it. */
export function installTray(window: MainWindow): void {
  const tray = new Tray(packagePath('resources/icons/tray.png'));
  tray.setToolTip('Tarn is watching your lake');
  tray.setContextMenu(
    Menu.buildFromTemplate([
      { label: 'Open Tarn', click: () => window.show() },
      { label: 'Runs', click: () => window.command('go.runs') },
      { type: 'separator' },
      { label: 'Quit Tarn', click: () => app.quit() },
    ]),
  );
  // On macOS a click opens the menu.
  if (process.platform !== 'darwin') tray.on('click', () => window.show());
  // This listener also keeps the tray from being collected, which would remove its icon.
  app.on('quit', () => tray.destroy());
}
