import { useEffect, useRef, useState } from 'react';
import { type Problem, toProblem } from '../../../shared/problem.ts';

export interface Trial<Result> {
  isRunning?: boolean;
  result?: Result;
  problem?: Problem;
  start: () => void;
  cancel: () => void;
}

/** A call that a button starts. It is cancelled by a newer one, and when its screen goes. */
export function useTrial<Result>(work: (signal: AbortSignal) => Promise<Result>): Trial<Result> {
  const [state, setState] = useState<Omit<Trial<Result>, 'start' | 'cancel'>>({});
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  function cancel() {
    running.current?.abort();
    setState({});
  }

  function start() {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    setState({ isRunning: true });
    work(signal).then(
      (result) => signal.aborted || setState({ result }),
      (error: unknown) => signal.aborted || setState({ problem: toProblem(error) }),
    );
  }

  return { ...state, start, cancel };
}
