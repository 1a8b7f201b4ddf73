import { app } from 'electron';
import { registerAppScheme } from './shell/app-protocol.ts';
import { reportFatal, startDesktop } from './shell/desktop.ts';

// The lock comes before anything opens the lake. A second instance only brings the first one's window forward.
if (app.requestSingleInstanceLock()) {
  registerAppScheme();
  // Awaiting this at the top level would deadlock: Electron is ready only once this module has loaded.
  app.whenReady().then(startDesktop).catch(reportFatal);
} else {
  app.quit();
}
