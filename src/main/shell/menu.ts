import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MainWindow } from './main-window.ts';

const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

export function installMenu(window: MainWindow): void {
  const isMac = process.platform === 'darwin';

  /** The renderer owns its commands and hears their keys itself; the menu only shows them. */
  const command = (label: string, id: string, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    id,
    accelerator,
    registerAccelerator: false,
    click: () => window.command(id),
  });

  const template: MenuItemConstructorOptions[] = [
    ...(isMac ? [{ role: 'appMenu' as const }] : []),
    {
      label: '&File',
      submenu: [
        command('New Pipeline…', 'pipeline.new'),
        command('Add Files…', 'files.add', 'CmdOrCtrl+O'),
        SEPARATOR,
        command('Open Another Lake…', 'lake.choose'),
        command('Settings', 'go.settings', 'CmdOrCtrl+,'),
        SEPARATOR,
        { role: 'close' },
        ...(isMac ? [] : [{ role: 'quit' as const }]),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        command('Commands…', 'palette.open', 'CmdOrCtrl+K'),
        command('Runs', 'go.runs'),
        command('Files', 'go.files'),
        command('Back', 'go.back', 'CmdOrCtrl+['),
        command('Forward', 'go.forward', 'CmdOrCtrl+]'),
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { role: 'togglefullscreen' },
        SEPARATOR,
        { role: 'reload' },
        { role: 'toggleDevTools' },
      ],
    },
    {
      label: '&Pipeline',
      submenu: [command('Run', 'pipeline.run', 'CmdOrCtrl+Enter'), command('Rebuild…', 'pipeline.rebuild')],
    },
    { role: 'windowMenu' },
  ];
  Menu.setApplicationMenu(Menu.buildFromTemplate(template));
}
