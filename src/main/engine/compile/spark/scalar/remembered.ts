import { ProblemError } from '../../../../../shared/problem.ts';

const MOST_REMEMBERED = 500;

/** Compiles each distinct pattern once. One that is refused gives undefined, so that its row can be named. */
export function remembered<T>(compile: (pattern: string) => T): (pattern: string) => T | undefined {
  const known = new Map<string, T | undefined>();
  return (pattern) => {
    if (known.has(pattern)) return known.get(pattern);
    if (known.size >= MOST_REMEMBERED) known.clear();
    try {
      known.set(pattern, compile(pattern));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      known.set(pattern, undefined);
    }
    return known.get(pattern);
  };
}
