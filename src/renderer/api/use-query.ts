import { useEffect, useEffectEvent, useReducer, useRef, useState } from 'react';
import type { MethodName, Params, Result } from '../../shared/api/contract.ts';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { call, type EventName, onReconnect, subscribe } from './client.ts';

export interface Query<Data> {
  /** The last answer, which stays while the next is on its way. */
  data: Data | undefined;
  problem: Problem | undefined;
  loading: boolean;
  reload: () => void;
}

/**
 * Calls a method, and again whenever `params` change in value or one of the `reloadOn` events comes.
 * New parameters cancel the older request. With `params` null, nothing is asked.
 */
export function useQuery<Name extends MethodName>(
  name: Name,
  params: Params<Name> | null,
  reloadOn: readonly EventName[] = [],
): Query<Result<Name>> {
  const [round, reload] = useReducer((count: number) => count + 1, 0);
  const [answer, setAnswer] = useState<{ request?: string; data?: Result<Name>; problem?: Problem }>({});
  const request = params === null ? undefined : JSON.stringify([name, params, round]);

  const underWay = useRef<{ isStale: boolean }>(undefined);

  const ask = useEffectEvent((signal: AbortSignal) => {
    if (params === null) return;
    const asked = (underWay.current = { isStale: false });
    const settle = (outcome: { data: Result<Name> } | { problem: Problem }) => {
      if (underWay.current === asked) underWay.current = undefined;
      if (signal.aborted) return;
      setAnswer(({ data }) => ({ request, data, ...outcome }));
      if (asked.isStale) reload();
    };
    call(name, params, signal).then(
      (data) => settle({ data }),
      (error) => settle({ problem: toProblem(error) }),
    );
  });

  useEffect(() => {
    const controller = new AbortController();
    ask(controller.signal);
    return () => controller.abort();
  }, [request]);

  const eventNames = reloadOn.join(' ');
  useEffect(() => {
    // An event waits for the request under way: were it to cancel it, a stream of them would show nothing.
    const onEvent = () => (underWay.current ? (underWay.current.isStale = true) : reload());
    const stops = (eventNames.split(' ') as EventName[]).map((event) => subscribe(event, onEvent));
    stops.push(onReconnect(reload));
    return () => stops.forEach((stop) => stop());
  }, [eventNames]);

  if (!request) return { data: undefined, problem: undefined, loading: false, reload };
  return { data: answer.data, problem: answer.problem, loading: answer.request !== request, reload };
}
