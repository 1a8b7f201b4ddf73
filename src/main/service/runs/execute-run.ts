import { setTimeout as sleep } from 'node:timers/promises';
import { CANCELLED, toProblem } from '../../../shared/problem.ts';
import type { Observer, RunOutcome, RunRequest } from '../../engine/run/run-context.ts';
import type { Engine } from '../../engine/worker/engine.ts';
import { combineLooks, outcomeOf } from './outcomes.ts';
import { isPrompted } from './run-options.ts';

/** A file that never comes to rest must not hold a command for ever. */
const MOST_LOOKS = 5;

/**
 * Has the engine make a run, and never throws. Whoever asked for a run expects every file to be in when it ends,
 * so it waits for those that may still be growing; a prompted run leaves them to a later one.
 */
export async function executeRun(
  engine: Engine,
  request: RunRequest,
  observer: Observer,
): Promise<RunOutcome> {
  const { signal } = observer;
  const look = async (what: RunRequest, afterMs = 0) => {
    try {
      if (afterMs > 0) await sleep(afterMs, undefined, { signal });
      return await engine.call('run', what, observer);
    } catch (error) {
      return outcomeOf(signal.aborted ? CANCELLED : toProblem(error));
    }
  };

  let outcome = await look(request);
  if (isPrompted(request.trigger)) return outcome;
  for (let looks = 1; outcome.lookAgainMs !== undefined && looks < MOST_LOOKS; looks++) {
    observer.progress({ stage: 'Waiting for a file to be still' });
    outcome = combineLooks(
      outcome,
      await look({ ...request, full: false, fetch: undefined }, outcome.lookAgainMs),
    );
  }
  return outcome;
}
