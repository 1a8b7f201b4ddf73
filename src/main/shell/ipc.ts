import { copyFile } from 'node:fs/promises';
import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { CHANNELS } from '../../shared/api/channels.ts';
import type { Service } from '../service/service.ts';
import { isAppUrl } from './app-protocol.ts';
import { askWhereToSave } from './dialogs.ts';
import type { MainWindow } from './main-window.ts';

const isFromApp = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent) => isAppUrl(senderFrame?.url);

function checkSender(event: IpcMainInvokeEvent): void {
  if (!isFromApp(event)) throw new Error("Only Tarn's own page may call it.");
}

/** The API over Electron's IPC: the other end is the preload. */
export function connectRenderer(service: Service, window: MainWindow): void {
  const calls = new Map<unknown, AbortController>();

  ipcMain.handle(CHANNELS.call, async (event, callId: unknown, name: unknown, params: unknown) => {
    checkSender(event);
    const caller = new AbortController();
    calls.set(callId, caller);
    try {
      return await service.reply(name, params, caller.signal);
    } finally {
      calls.delete(callId);
      window.pageIsReady();
    }
  });

  ipcMain.on(CHANNELS.cancel, (event, callId: unknown) => isFromApp(event) && calls.get(callId)?.abort());

  ipcMain.handle(CHANNELS.save, async (event, id: unknown) => {
    checkSender(event);
    await service.context.downloads.take(String(id), async ({ name, path }) => {
      const target = await askWhereToSave(name);
      if (target) await copyFile(path, target);
    });
  });

  service.events.subscribe((event) => window.send(event));
}
