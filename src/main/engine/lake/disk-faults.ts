import { ProblemError } from '../../../shared/problem.ts';

/** Node, SQLite and DuckDB each have their own words for these. */
const DISK_FAULTS = [
  {
    words: /ENOSPC|EDQUOT|No space left|quota exceeded|disk is full|failed to offload/i,
    code: 'disk-full',
    reason: 'the disk is full',
    hint: 'Free some space and try again.',
  },
  {
    words: /EROFS|EACCES|EPERM|Read-only file|Permission denied|readonly database|unable to open database/i,
    code: 'no-access',
    reason: 'it is read-only, or belongs to another user',
    hint: 'Change its permissions, or choose another place.',
  },
  {
    words: /^(ENOTDIR|EEXIST): [^,]*, mkdir/,
    code: 'not-a-folder',
    reason: 'a file is where a folder should be',
    hint: 'Move that file, or choose another folder.',
  },
];

/** Puts a disk's refusal into words, naming `place` if the error names no path. Any other error stays as it is. */
export function explainDiskError(error: unknown, place: string): unknown {
  if (error instanceof ProblemError || !(error instanceof Error)) return error;
  const fault = DISK_FAULTS.find(({ words }) => words.test(error.message));
  if (!fault) return error;
  const { dest, path } = error as { dest?: string; path?: string };
  const message = `Tarn cannot use ${dest ?? path ?? place}: ${fault.reason}.`;
  return new ProblemError({ code: fault.code, message, hint: fault.hint }, { cause: error });
}
