import type { MethodName, Params, Reply, Result } from '../../shared/api/contract.ts';
import { CANCELLED, toProblem } from '../../shared/problem.ts';
import { Engine } from '../engine/worker/engine.ts';
import { explainDiskError } from '../engine/lake/disk-faults.ts';
import { ServiceContext } from './context.ts';
import type { Dispatch } from './dispatch.ts';
import { EventBus } from './events.ts';
import { browserHost, type Host } from './host.ts';
import { checkLake } from './lake/lake-folder.ts';
import { absoluteLake } from './lake/location.ts';
import type { StartOptions } from './watch/catch-up.ts';

/** The one object behind the shell, the CLI and the server. */
export class Service {
  readonly events = new EventBus();
  #context: ServiceContext;
  #dispatch: Promise<Dispatch> | undefined;
  /** Settles when no lake is being opened. */
  #settled: Promise<unknown> = Promise.resolve();
  #closed: Promise<void> | undefined;

  /** Opens a lake that exists. Nothing runs by itself until `start`. */
  constructor(
    lake: string,
    { host = browserHost, engine = new Engine() }: { host?: Host; engine?: Engine } = {},
  ) {
    const path = absoluteLake(lake);
    checkLake(path);
    this.#context = new ServiceContext(path, host, engine, this.events);
  }

  get context(): ServiceContext {
    return this.#context;
  }

  /** Starts watching and schedules, and queues the runs that catch up with what changed meanwhile. */
  async start(options: StartOptions = {}): Promise<void> {
    const context = this.#context;
    const { BACKGROUND } = await import('./features.ts');
    for (const start of BACKGROUND) if (!context.signal.aborted) await start(context, options);
  }

  call<Name extends MethodName>(name: Name, params: Params<Name>, signal?: AbortSignal) {
    return this.#call(name, params, signal) as Promise<Result<Name>>;
  }

  /** `call` for a transport: it trusts nothing that it is given, and never throws. */
  async reply(name: unknown, params: unknown, signal: AbortSignal): Promise<Reply> {
    try {
      return { ok: true, value: await this.#call(String(name), params, signal) };
    } catch (error) {
      const problem = signal.aborted ? CANCELLED : toProblem(explainDiskError(error, this.#context.lake));
      return { ok: false, problem };
    }
  }

  /** Cancels what is running and waits for it to stop. */
  close(): Promise<void> {
    return (this.#closed ??= this.#settled.then(() => this.#context.close()));
  }

  async #call(name: string, params: unknown, signal?: AbortSignal): Promise<unknown> {
    await this.#settled;
    const context = this.#context;
    // Loaded on the first call, so that a command which makes none does not pay for the handlers.
    this.#dispatch ??= import('./dispatch.ts').then(({ createDispatch }) =>
      createDispatch(context, (path) => this.#openInTurn(path)),
    );
    return (await this.#dispatch)(
      name,
      params,
      AbortSignal.any([context.signal, ...(signal ? [signal] : [])]),
    );
  }

  #openInTurn(path: string): Promise<ServiceContext> {
    const opening = this.#settled.then(() => this.#open(absoluteLake(path)));
    this.#settled = opening.catch(() => {});
    return opening;
  }

  /** The lake that is open stays open if the other cannot be used. */
  async #open(lake: string): Promise<ServiceContext> {
    const { prepareFirstStart } = await import('./lake/first-start.ts');
    prepareFirstStart(lake);
    await this.#context.close();
    this.#context = new ServiceContext(lake, this.#context.host, new Engine(), this.events);
    this.#dispatch = undefined;
    await this.start();
    return this.#context;
  }
}
