import { useEffect, useEffectEvent, useReducer, useState } from 'react';
import type { MethodName, Params, Result } from '../../shared/api/contract.ts';
import { type Problem, toProblem } from '../../shared/problem.ts';
import { call, type EventName, onReconnect, subscribe } from './client.ts';
import { inTurn } from './in-turn.ts';

export interface Query<Data> {
  /** The last answer, which stays while the next is on its way. */
  data: Data | undefined;
  problem: Problem | undefined;
  /** These parameters have no answer yet. */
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
  const request = params === null ? undefined : JSON.stringify([name, params, reloadOn, round]);

  const follow = useEffectEvent((signal: AbortSignal) => {
    if (params === null) return [];
    const ask = inTurn(async () => {
      const outcome = await call(name, params, signal).then(
        (data) => ({ data }),
        (error) => ({ problem: toProblem(error) }),
      );
      if (!signal.aborted) setAnswer(({ data }) => ({ request, data, ...outcome }));
    });
    void ask();
    // An event waits for the request under way: were it to cancel it, a stream of them would show nothing.
    return [...reloadOn.map((event) => subscribe(event, () => void ask())), onReconnect(reload)];
  });

  useEffect(() => {
    const controller = new AbortController();
    const stops = follow(controller.signal);
    return () => {
      controller.abort();
      for (const stop of stops) stop();
    };
  }, [request]);

  if (!request) return { data: undefined, problem: undefined, loading: false, reload };
  return { data: answer.data, problem: answer.problem, loading: answer.request !== request, reload };
}
