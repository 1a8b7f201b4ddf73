import { queryMethods } from '../../../shared/api/queries.ts';
import { viewerMethods } from '../../../shared/api/viewer.ts';
import type { ServiceContext } from '../context.ts';
import type { viewerCalls } from './viewer-calls.ts';

type Calls = ReturnType<typeof viewerCalls>;

/** Loads DuckDB into this thread at the first call, so that commands which read no table do not wait for it. */
export function viewerHandlers(context: ServiceContext): Calls {
  let calls: Promise<Calls> | undefined;
  const names = Object.keys({ ...viewerMethods, ...queryMethods }) as (keyof Calls)[];
  const handler = (name: keyof Calls) => async (params: never, signal: AbortSignal) => {
    calls ??= import('./viewer-calls.ts').then((loaded) => loaded.viewerCalls(context));
    return (await calls)[name](params, signal);
  };
  return Object.fromEntries(names.map((name) => [name, handler(name)])) as Calls;
}
