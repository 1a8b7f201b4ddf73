import type { Source } from '../../../shared/config/source.ts';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { ORIGIN } from '../compile/expr.ts';
import type { Site } from '../compile/mapping/faults.ts';
import { FAULT } from '../compile/mapping/plan-mapping.ts';
import type { RunContext } from '../run/run-context.ts';
import { splitOrigin } from '../write/origins.ts';
import type { Ranked, SourceFile } from './source-reader.ts';

/** Does something to one file; if the file is at fault, holds it back with the cause and gives undefined. */
export async function orHold<T>(
  held: Map<string, Problem>,
  file: SourceFile,
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (error instanceof ProblemError) held.set(file.path, { ...error.problem, file: file.path });
    else if (/^E(ACCES|PERM|BUSY|NOENT|IO)$/.test(code)) {
      held.set(file.path, {
        code: 'unreadable-file',
        message: `The file cannot be opened: ${message.split(',')[0]}.`,
        file: file.path,
      });
    } else throw error;
    return undefined;
  }
}

const LONGEST_SHOWN = 80;

/** A user's value inside a message. */
export const shown = (value: string) =>
  `"${value.length > LONGEST_SHOWN ? `${value.slice(0, LONGEST_SHOWN)}…` : value}"`;

/** Holds back each file that has a FAULT in a DuckDB table, naming its first one, unless the source opts out. */
export async function holdFaulty(
  run: RunContext,
  source: Source,
  table: string,
  sites: readonly Site[],
  files: readonly Ranked<{ path: string }>[],
  held: Map<string, Problem>,
): Promise<void> {
  const faulty = await run.db.rows<{ origin: number; fault: string; rows: number }>(
    `SELECT min(${ORIGIN.name})::DOUBLE AS origin, arg_min(${FAULT.name}, ${ORIGIN.name}) AS fault, count(*)::DOUBLE AS "rows"
     FROM ${table} WHERE ${FAULT.name} IS NOT NULL GROUP BY ${ORIGIN.name} >> 32`,
  );
  const paths = new Map(files.map(({ rank, path }) => [rank, path]));
  for (const { origin, fault, rows } of faulty) {
    const { rank, line } = splitOrigin(origin);
    const file = paths.get(rank)!;
    const { column, expected } = sites[Number.parseInt(fault)]!;
    const message = `${shown(fault.slice(fault.indexOf(':') + 1))} cannot be read as ${expected}.`;
    if (source.on_unreadable === 'null') {
      run.log(
        'warn',
        `${file}: ${rows} rows have a value that was read as null. On line ${line}, ${message}`,
      );
    } else if (!held.has(file)) {
      const others = rows > 1 ? ` The file has ${rows} such rows.` : '';
      const hint = 'Mend the value or the config, or skip the file.';
      held.set(file, { code: 'unreadable-value', message: message + others, hint, file, line, column });
    }
  }
}

/** The SQL condition for a row that is of none of these files. */
export const withoutFiles = (files: readonly { rank: number }[]) =>
  files.length === 0
    ? 'true'
    : `NOT list_contains([${files.map(({ rank }) => rank).join(', ')}], ${ORIGIN.name} >> 32)`;
