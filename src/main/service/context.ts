import type { Events } from '../../shared/api/contract.ts';
import type { Engine } from '../engine/worker/engine.ts';
import { Store } from '../store/store.ts';
import { Downloads } from './downloads.ts';
import type { EventBus } from './events.ts';
import type { Host } from './host.ts';
import { prepareLake } from './lake/lake-folder.ts';
import { ConfigFiles } from './pipelines/config-files.ts';
import { Queue } from './runs/queue.ts';

/** One open lake, as every feature receives it. Opening another lake closes this and makes a new one. */
export class ServiceContext {
  /** An absolute path. */
  readonly lake: string;
  readonly host: Host;
  readonly engine: Engine;
  readonly downloads = new Downloads();
  readonly configs: ConfigFiles = new ConfigFiles(this);
  readonly #events: EventBus;
  readonly #cleanUps: (() => unknown)[] = [];
  readonly #closing = new AbortController();
  #store: Store | undefined;
  #queue: Queue | undefined;

  constructor(lake: string, host: Host, engine: Engine, events: EventBus) {
    this.lake = lake;
    this.host = host;
    this.engine = engine;
    this.#events = events;
  }

  /** Opened on first use, so that a lake which cannot be written can still be queried. */
  get store(): Store {
    if (!this.#store) {
      prepareLake(this.lake);
      this.#store = new Store(this.lake);
    }
    return this.#store;
  }

  get queue(): Queue {
    return (this.#queue ??= new Queue(this));
  }

  /** Fires when the lake starts to close. */
  get signal(): AbortSignal {
    return this.#closing.signal;
  }

  emit<Name extends keyof Events>(name: Name, data: Events[Name]): void {
    this.#events.emit(name, data);
  }

  /** Listens until the lake has closed. */
  on<Name extends keyof Events>(name: Name, listener: (data: Events[Name]) => void): void {
    this.#cleanUps.unshift(this.#events.on(name, listener));
  }

  /** Clean-ups run newest first, once the runs have stopped and while the engine and the store are still there. */
  onClose(cleanUp: () => unknown): void {
    this.#cleanUps.push(cleanUp);
  }

  /** Cancels every call and run, now and to come. */
  cancelAll(): void {
    this.#closing.abort();
  }

  async close(): Promise<void> {
    this.cancelAll();
    try {
      await this.#queue?.close();
      while (this.#cleanUps.length > 0) await this.#cleanUps.pop()?.();
    } finally {
      await Promise.all([this.engine.close(), this.downloads.clear()]);
      this.#queue?.journal.close();
      this.#store?.close();
    }
  }
}
