/** The IPC channels between the preload and the shell. */
export const CHANNELS = {
  call: 'tarn:call',
  cancel: 'tarn:cancel',
  event: 'tarn:event',
  save: 'tarn:save',
} as const;
