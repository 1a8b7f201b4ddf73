import type { LakeInfo } from '../../shared/api/lake.ts';
import { ProblemError } from '../../shared/problem.ts';

/** What the program around the service can do for it. */
export interface Host {
  kind: LakeInfo['host'];
  pick(kind: 'folder' | 'file'): Promise<string | null>;
  reveal(absolutePath: string): void;
}

function refuse(): never {
  throw new ProblemError({ code: 'desktop-only', message: 'Only the desktop app can do this.' });
}

export const browserHost: Host = { kind: 'browser', pick: refuse, reveal: refuse };
