import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHANNELS } from '../shared/api/channels.ts';
import type { ApiEvent, Bridge } from '../shared/api/contract.ts';

const bridge: Bridge<File> = {
  call: (callId, name, params) => ipcRenderer.invoke(CHANNELS.call, callId, name, params),
  cancel: (callId) => ipcRenderer.send(CHANNELS.cancel, callId),
  subscribe(listener) {
    // The IPC event itself stays on this side: it would hand the page all of ipcRenderer.
    const receive = (_ipcEvent: unknown, event: ApiEvent) => listener(event);
    ipcRenderer.on(CHANNELS.event, receive);
    return () => void ipcRenderer.off(CHANNELS.event, receive);
  },
  pathOf: async (file) => webUtils.getPathForFile(file),
  save: ({ id }) => ipcRenderer.invoke(CHANNELS.save, id),
};

contextBridge.exposeInMainWorld('tarn', bridge);
