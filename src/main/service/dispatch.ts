import { type MethodName, methods } from '../../shared/api/contract.ts';
import { jsonPointer, ProblemError } from '../../shared/problem.ts';
import type { ServiceContext } from './context.ts';
import { createHandlers } from './features.ts';

export type Dispatch = (name: string, params: unknown, signal: AbortSignal) => unknown;

const badCall = (message: string) => new ProblemError({ code: 'bad-call', message });

/** The one door to the handlers: nothing passes that its method's schema has not accepted. */
export function createDispatch(
  context: ServiceContext,
  openLake: (path: string) => Promise<ServiceContext>,
): Dispatch {
  const handlers = createHandlers(context, openLake);
  return (name, params, signal) => {
    if (!Object.hasOwn(handlers, name)) throw badCall(`There is no method "${name}".`);
    const parsed = methods[name as MethodName].params.safeParse(params ?? {});
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) =>
        `${jsonPointer(...path)} ${message}`.trim(),
      );
      throw badCall(`Wrong parameters for ${name}: ${faults.join('; ')}`);
    }
    const handler = handlers[name as MethodName] as (params: unknown, signal: AbortSignal) => unknown;
    return handler(parsed.data, signal);
  };
}
