import { useEffect, useEffectEvent } from 'react';
import type { Events } from '../../shared/api/contract.ts';
import { type EventName, subscribe } from './client.ts';

/** Listens for as long as the component is shown. */
export function useEvent<Name extends EventName>(name: Name, listener: (data: Events[Name]) => void): void {
  const onEvent = useEffectEvent(listener);
  useEffect(() => subscribe(name, (data) => onEvent(data)), [name]);
}
