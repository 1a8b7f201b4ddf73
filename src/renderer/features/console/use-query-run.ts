import { useEffect, useRef, useState } from 'react';
import { type Problem, toProblem } from '../../../shared/problem.ts';
import type { RowSource } from '../../../shared/view.ts';
import { call } from '../../api/client.ts';

export type QueryRun =
  | { state: 'idle' | 'running' | 'cancelled' }
  | { state: 'failed'; sql: string; problem: Problem }
  | { state: 'done'; source: RowSource & { kind: 'query' }; milliseconds: number };

/** One query at a time: starting another, or leaving, stops the one under way. */
export function useQueryRun() {
  const [run, setRun] = useState<QueryRun>({ state: 'idle' });
  const running = useRef<AbortController>(undefined);
  useEffect(() => () => running.current?.abort(), []);

  async function start(sql: string): Promise<void> {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    const source = { kind: 'query', sql, run: crypto.randomUUID() } as const;
    const began = performance.now();
    setRun({ state: 'running' });
    try {
      // The first call runs the query; the viewer's calls find its result kept.
      await call('viewer.rows', { source, view: {}, from: 0, count: 1 }, signal);
      setRun({ state: 'done', source, milliseconds: performance.now() - began });
    } catch (error) {
      if (!signal.aborted) setRun({ state: 'failed', sql, problem: toProblem(error) });
    }
  }

  function cancel(): void {
    running.current?.abort();
    setRun({ state: 'cancelled' });
  }

  return { run, start, cancel };
}
