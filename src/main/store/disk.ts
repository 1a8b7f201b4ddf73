import { ProblemError } from '../../shared/problem.ts';

export const OWNER_ONLY = 0o700;

const DISK_FAULTS = [
  {
    codes: /^(EACCES|EPERM|EROFS|SQLITE_READONLY|SQLITE_CANTOPEN)/,
    code: 'read-only',
    reason: 'it is read-only, or belongs to another user',
    hint: 'Change its permissions, or choose another folder.',
  },
  {
    codes: /^(ENOSPC|EDQUOT|SQLITE_FULL)/,
    code: 'disk-full',
    reason: 'the disk is full',
    hint: 'Free some space and try again.',
  },
  {
    codes: /^(ENOTDIR|EEXIST)/,
    code: 'not-a-folder',
    reason: 'a file is where a folder should be',
    hint: 'Move that file, or choose another folder.',
  },
];

export const errorCode = (error: unknown) => String((error as { code?: unknown } | null)?.code);

/** Puts a failure to write in `folder` into words; any other error is given back as it is. */
export function explainDiskError(error: unknown, folder: string): unknown {
  const fault = DISK_FAULTS.find(({ codes }) => codes.test(errorCode(error)));
  if (!fault) return error;
  const message = `Tarn cannot write to ${folder}: ${fault.reason}.`;
  return new ProblemError({ code: fault.code, message, hint: fault.hint }, { cause: error });
}
