/**
 * Has `work`, which must not fail, done one time after another. Calls that wait share one turn, so what a call
 * gives settles after a turn that began no earlier than the call.
 */
export function inTurn(work: () => Promise<void>): () => Promise<void> {
  let last = Promise.resolve();
  let isWaiting = false;
  return () => {
    if (isWaiting) return last;
    isWaiting = true;
    return (last = last.then(() => {
      isWaiting = false;
      return work();
    }));
  };
}
