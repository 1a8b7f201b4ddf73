import type { Trigger } from '../../../shared/run.ts';
import type { RunRequest } from '../../engine/run/run-context.ts';

export type RunOptions = Pick<RunRequest, 'trigger' | 'full' | 'fetch' | 'context'>;

/** When two prompts become one run, the trigger that stands first here names it. */
const PRECEDENCE: Trigger[] = ['manual', 'schedule', 'start', 'watch', 'dependency'];

/** Whether Tarn only thought it worth a look, as opposed to someone or a schedule having asked. */
export const isPrompted = (trigger: Trigger) => trigger !== 'manual' && trigger !== 'schedule';

function uniteFetches(left: RunOptions['fetch'], right: RunOptions['fetch']): RunOptions['fetch'] {
  if (left === 'all' || right === 'all') return 'all';
  return left && right ? [...new Set([...left, ...right])] : (left ?? right);
}

/** The one run that does all that either would have done. */
export function coalesce(earlier: RunOptions, later: RunOptions): RunOptions {
  return {
    trigger:
      PRECEDENCE.find((trigger) => [earlier.trigger, later.trigger].includes(trigger)) ?? later.trigger,
    full: earlier.full || later.full,
    fetch: uniteFetches(earlier.fetch, later.fetch),
    context: later.context ?? earlier.context,
  };
}
