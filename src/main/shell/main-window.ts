import { BrowserWindow, dialog, nativeTheme, type Rectangle, screen } from 'electron';
import { CHANNELS } from '../../shared/api/channels.ts';
import type { ApiEvent } from '../../shared/api/contract.ts';
import { packagePath } from '../engine/lake/paths.ts';
import { APP_URL, isAppUrl } from './app-protocol.ts';
import { readPreferences, remember } from './preferences.ts';

const FIRST_SIZE = { width: 1280, height: 800 };

/** The renderer's frame colours, so that the window does not flash before the first paint. */
const BACKGROUND = { light: '#f3f4f5', dark: '#0e1012' };

/** The display that a window was last on may be gone. */
function isOnScreen({ x, y, width, height }: Rectangle): boolean {
  return screen
    .getAllDisplays()
    .some(
      ({ workArea: area }) =>
        x < area.x + area.width && area.x < x + width && y < area.y + area.height && area.y < y + height,
    );
}

function mayDiscardEdits(window: BrowserWindow): boolean {
  const buttons = ['Keep editing', 'Discard changes'];
  const message = 'You have changes that are not saved.';
  return (
    dialog.showMessageBoxSync(window, { type: 'question', message, buttons, defaultId: 0, cancelId: 0 }) === 1
  );
}

function createWindow(): BrowserWindow {
  const last = readPreferences().window;
  const window = new BrowserWindow({
    ...(last && isOnScreen(last.bounds) ? last.bounds : FIRST_SIZE),
    minWidth: 480,
    minHeight: 400,
    icon: packagePath('resources/icons/icon.png'),
    backgroundColor: BACKGROUND[nativeTheme.shouldUseDarkColors ? 'dark' : 'light'],
    webPreferences: {
      preload: packagePath('out/preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The spell checker downloads dictionaries.
      spellcheck: false,
    },
  });
  if (last?.maximized) window.maximize();
  window.on('close', () =>
    remember({ window: { bounds: window.getNormalBounds(), maximized: window.isMaximized() } }),
  );

  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => isAppUrl(event.url) || event.preventDefault());
  // Preventing this event overrules the page, which has asked to stay.
  webContents.on('will-prevent-unload', (event) => mayDiscardEdits(window) && event.preventDefault());
  window.loadURL(APP_URL).catch((error) => console.error('The window could not be loaded.', error));
  return window;
}

/** The app's one window. It may be closed and opened again while the lake goes on being watched. */
export class MainWindow {
  #window: BrowserWindow | undefined;
  /** Commands chosen before the page was there to hear them. */
  #heldCommands: string[] | undefined;

  get current(): BrowserWindow | undefined {
    return this.#window;
  }

  show(): void {
    if (!this.#window) {
      this.#heldCommands = [];
      this.#window = createWindow().on('closed', () => (this.#window = undefined));
    }
    if (this.#window.isMinimized()) this.#window.restore();
    this.#window.show();
  }

  send(event: ApiEvent): void {
    if (this.#window?.webContents.isDestroyed() === false)
      this.#window.webContents.send(CHANNELS.event, event);
  }

  /** Has the renderer carry out one of its commands. */
  command(id: string): void {
    this.show();
    if (this.#heldCommands) this.#heldCommands.push(id);
    else this.send({ name: 'host.command', data: { id } });
  }

  /** The page has had its first answer, so it is listening. */
  pageIsReady(): void {
    const held = this.#heldCommands ?? [];
    this.#heldCommands = undefined;
    for (const id of held) this.command(id);
  }
}
