import { EventEmitter } from 'node:events';
import { readFile } from 'node:fs/promises';
import type * as Electron from 'electron';

/** Only names that Electron's own types have, each with Electron's signature. */
type Like<Real> = Partial<Real>;
type Invoked = Parameters<Electron.IpcMain['handle']>[1];

/** As much of Electron as the shell and the preload use, with a record of what they did to it. */
export function createElectron(userData: string) {
  const seen = {
    ready: false,
    exited: false,
    senderUrl: 'tarn://app/',
    schemes: [] as Electron.CustomScheme[],
    windows: [] as BrowserWindow[],
    menu: [] as Electron.MenuItemConstructorOptions[],
    notifications: [] as Notification[],
    boxes: [] as string[],
    world: {} as Record<string, unknown>,
    serve: undefined as Parameters<Electron.Protocol['handle']>[1] | undefined,
    permit: undefined as Parameters<Electron.Session['setPermissionCheckHandler']>[0] | undefined,
  };
  const answers = { isFirstInstance: true, savePath: '', folder: '', button: 0 };
  const handlers = new Map<string, Invoked>();
  const [toMain, toRenderer] = [new EventEmitter(), new EventEmitter()];
  const ipcEvent = () => ({ senderFrame: { url: seen.senderUrl } }) as Electron.IpcMainInvokeEvent;

  /** Emits an event that can be prevented, and tells whether it was. */
  function ask(emitter: EventEmitter, name: string, details = {}): boolean {
    let prevented = false;
    emitter.emit(name, { ...details, preventDefault: () => (prevented = true) });
    return prevented;
  }

  const app: EventEmitter & Pick<Electron.App, 'quit'> = Object.assign(new EventEmitter(), {
    requestSingleInstanceLock: () => answers.isFirstInstance,
    whenReady: () =>
      new Promise<void>((resolve) => setImmediate(resolve))
        .then(() => Object.assign(seen, { ready: true }))
        .then(() => {}),
    getPath: () => userData,
    setAppUserModelId() {},
    exit() {
      seen.exited = true;
    },
    quit() {
      for (const window of seen.windows) window.close();
      seen.exited ||= !ask(app, 'will-quit');
    },
  } satisfies Like<Electron.App>);

  class WebContents
    extends EventEmitter
    implements Pick<Electron.WebContents, 'send' | 'isDestroyed' | 'setWindowOpenHandler'>
  {
    openHandler: unknown;
    isDestroyed = () => false;
    send(channel: string, ...args: unknown[]) {
      toRenderer.emit(channel, {}, ...structuredClone(args));
    }
    setWindowOpenHandler(handler: unknown) {
      this.openHandler = handler;
    }
  }

  type WindowMethods =
    | 'loadURL'
    | 'show'
    | 'close'
    | 'maximize'
    | 'isMaximized'
    | 'isMinimized'
    | 'isFocused'
    | 'getNormalBounds';
  class BrowserWindow extends EventEmitter implements Pick<Electron.BrowserWindow, WindowMethods> {
    static getFocusedWindow = () => null;
    readonly webContents = new WebContents();
    readonly options: Electron.BrowserWindowConstructorOptions;
    url = '';
    constructor(options: Electron.BrowserWindowConstructorOptions) {
      super();
      if (!seen.ready) throw new Error('Cannot create BrowserWindow before app is ready');
      this.options = options;
      seen.windows.push(this);
    }
    async loadURL(url: string) {
      this.url = url;
    }
    show() {}
    maximize() {}
    isMaximized = () => false;
    isMinimized = () => false;
    isFocused = () => false;
    getNormalBounds = () => ({ x: 10, y: 20, width: 900, height: 700 });
    close() {
      this.emit('close');
      this.emit('closed');
    }
  }

  class Notification extends EventEmitter implements Pick<Electron.Notification, 'show'> {
    static isSupported = () => true;
    readonly options: Electron.NotificationConstructorOptions;
    constructor(options: Electron.NotificationConstructorOptions) {
      super();
      this.options = options;
    }
    show() {
      seen.notifications.push(this);
    }
  }

  class Tray extends EventEmitter implements Pick<Electron.Tray, 'setToolTip' | 'setContextMenu'> {
    setToolTip() {}
    setContextMenu() {}
  }

  const electron = {
    app,
    BrowserWindow,
    Notification,
    Tray,
    powerMonitor: new EventEmitter(),
    nativeTheme: { shouldUseDarkColors: false } satisfies Like<Electron.NativeTheme>,
    shell: { showItemInFolder() {} } satisfies Like<Electron.Shell>,
    screen: {
      getAllDisplays: () => [{ workArea: { x: 0, y: 0, width: 1920, height: 1080 } } as Electron.Display],
    } satisfies Like<Electron.Screen>,
    Menu: {
      buildFromTemplate: (template) => template as unknown as Electron.Menu,
      setApplicationMenu: (menu) => (seen.menu = menu as never),
    } satisfies Like<typeof Electron.Menu>,
    dialog: {
      showOpenDialog: async () => ({ canceled: false, filePaths: [answers.folder] }),
      showSaveDialog: async () => ({ canceled: false, filePath: answers.savePath }),
      showMessageBoxSync: () => answers.button,
      showErrorBox: (title) => seen.boxes.push(title),
      async showMessageBox(options) {
        seen.boxes.push((options as Electron.MessageBoxOptions).message);
        return { response: answers.button, checkboxChecked: false };
      },
    } satisfies Like<Electron.Dialog>,
    net: {
      fetch: async (url) => new Response(await readFile(new URL(url as string))),
    } satisfies Like<Electron.Net>,
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        if (seen.ready) throw new Error('Schemes must be registered before app is ready');
        seen.schemes = schemes;
      },
      handle: (_scheme, handler) => (seen.serve = handler),
    } satisfies Like<Electron.Protocol>,
    session: {
      defaultSession: {
        setPermissionRequestHandler() {},
        setPermissionCheckHandler: (handler) => (seen.permit = handler),
        setSpellCheckerEnabled() {},
      } satisfies Like<Electron.Session>,
    },
    ipcMain: Object.assign(toMain, {
      handle: (channel, handler) => handlers.set(channel, handler),
    } satisfies Like<Electron.IpcMain>),
    ipcRenderer: Object.assign(toRenderer, {
      invoke: async (channel, ...args) =>
        structuredClone(await handlers.get(channel)!(ipcEvent(), ...structuredClone(args))),
      send: (channel, ...args) => toMain.emit(channel, ipcEvent(), ...args),
    } satisfies Like<Electron.IpcRenderer>),
    contextBridge: {
      exposeInMainWorld: (key, api) => (seen.world[key] = api),
    } satisfies Like<Electron.ContextBridge>,
    webUtils: { getPathForFile: (file) => `/dropped/${file.name}` } satisfies Like<Electron.WebUtils>,
  } satisfies Partial<Record<keyof typeof Electron, unknown>>;

  return { electron, seen, answers, ask };
}
