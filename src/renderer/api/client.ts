import type { Events, MethodName, Params, Result } from '../../shared/api/contract.ts';
import { ProblemError } from '../../shared/problem.ts';
import { bridge } from '../bridge/index.ts';

export type EventName = keyof Events;

/** Throws a `ProblemError`, or the signal's reason once it has fired. */
export async function call<Name extends MethodName>(
  name: Name,
  params: Params<Name>,
  signal?: AbortSignal,
): Promise<Result<Name>> {
  signal?.throwIfAborted();
  const callId = crypto.randomUUID();
  const cancel = () => bridge.cancel(callId);
  signal?.addEventListener('abort', cancel);
  try {
    const reply = await bridge.call(callId, name, params);
    signal?.throwIfAborted();
    if (!reply.ok) throw new ProblemError(reply.problem);
    return reply.value as Result<Name>;
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}

const events = new EventTarget();
bridge.subscribe(({ name, data }) => events.dispatchEvent(new CustomEvent(name, { detail: data })));

/** Gives the function that ends the subscription. */
export function subscribe<Name extends EventName>(name: Name, listener: (data: Events[Name]) => void) {
  const forward = (event: Event) => listener((event as CustomEvent<Events[Name]>).detail);
  events.addEventListener(name, forward);
  return () => events.removeEventListener(name, forward);
}

/** Events are lost while the connection is, so whatever follows them has to look again. */
export function onReconnect(listener: () => void) {
  return subscribe('connection.changed', ({ connected }) => connected && listener());
}
