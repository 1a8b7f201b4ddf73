import { suggest } from '../../../shared/nearest.ts';
import { ProblemError } from '../../../shared/problem.ts';

const ENGINE_ERROR = /^([A-Za-z ]+) Error: /;
const SANDBOX_REASON = / - file system operations are disabled.*/;
const TRIED_AS_FOLDER = /^Cannot access file "(.*)[\\/]\*\*[\\/]\*\.parquet".*/;
const UNKNOWN_COLUMN = /^Referenced column "(.*)" (?:was )?not found/;

/** DuckDB lists the columns that come nearest, each in quotes, after the name that it does not know. */
function unknownColumn(message: string, advice: string) {
  const name = UNKNOWN_COLUMN.exec(message)?.[1];
  if (name === undefined) return undefined;
  const nearest = [...advice.matchAll(/"([^"]+)"/g)].map(([, column]) => column!);
  return { message: `There is no column named "${name}".`, hint: suggest(name, nearest) };
}

/** Words an error of DuckDB's as a problem. Any other error is returned as it is. */
export function queryError(error: unknown): unknown {
  if (!(error instanceof Error) || error instanceof ProblemError) return error;
  const kind = ENGINE_ERROR.exec(error.message)?.[1];
  if (!kind) return error;
  const [text = '', place = ''] = error.message.replace(ENGINE_ERROR, '').split(/\n+LINE /);
  const [message = '', ...advice] = text.trim().split(/\n+/);
  // DuckDB tries a missing file as a folder, which the sandbox then forbids.
  if (kind === 'IO' || kind === 'Permission') {
    const hint = 'If it is a file of a table, run that pipeline again.';
    const worded = message.replace(TRIED_AS_FOLDER, 'The file $1 is missing.').replace(SANDBOX_REASON, '.');
    return new ProblemError({ code: 'unreadable-table', message: worded, hint }, { cause: error });
  }
  // The user's query starts on the second line of what DuckDB was given.
  const line = Number.parseInt(place) - 1 || undefined;
  const hint = advice.join(' ');
  const words = unknownColumn(message, hint) ?? { message, hint: hint || undefined };
  return new ProblemError({ code: 'query', ...words, line }, { cause: error });
}
