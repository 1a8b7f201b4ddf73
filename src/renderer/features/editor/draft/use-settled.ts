import { useEffect, useState } from 'react';

/** Pauses in typing, in milliseconds. */
export const PAUSE = {
  /** Shorter than can be noticed, yet long enough that quick typing asks the service once. */
  toAsk: 40,
  /** The end of a thought: until then, half a word is no mistake. */
  toRest: 600,
};

/** A text as it was when it last stayed the same for `pause`. */
export function useSettled(text: string, pause: number): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), pause);
    return () => clearTimeout(timer);
  }, [text, pause]);
  return settled;
}
