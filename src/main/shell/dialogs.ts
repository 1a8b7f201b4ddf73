import { join } from 'node:path';
import { app, BrowserWindow, dialog, type OpenDialogOptions, shell } from 'electron';
import type { Host } from '../service/host.ts';

async function pick(kind: 'folder' | 'file'): Promise<string | null> {
  const options: OpenDialogOptions = {
    properties: kind === 'folder' ? ['openDirectory', 'createDirectory'] : ['openFile'],
  };
  const parent = BrowserWindow.getFocusedWindow();
  const { filePaths } = await (parent
    ? dialog.showOpenDialog(parent, options)
    : dialog.showOpenDialog(options));
  return filePaths[0] ?? null;
}

/** Null when dismissed. */
export async function askWhereToSave(name: string): Promise<string | null> {
  const options = {
    defaultPath: join(app.getPath('downloads'), name),
    properties: ['showOverwriteConfirmation' as const],
  };
  const parent = BrowserWindow.getFocusedWindow();
  const { canceled, filePath } = await (parent
    ? dialog.showSaveDialog(parent, options)
    : dialog.showSaveDialog(options));
  return canceled ? null : filePath;
}

/** Revealing never opens: a file or a folder in the lake could be a program. */
export const desktopHost: Host = { kind: 'desktop', pick, reveal: (path) => shell.showItemInFolder(path) };
