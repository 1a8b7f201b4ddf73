import { useEffect, useState } from 'react';

/** Shorter than can be noticed, yet long enough that quick typing asks once. */
const PAUSE_MS = 50;

/** A text as it was at the last pause in its changes. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
