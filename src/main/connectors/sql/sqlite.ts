import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { sqlitePath } from '../../../shared/config/hosts.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { DATE, FLOAT64, TIMESTAMP } from '../../engine/compile/data-type.ts';
import type { Declared } from '../column-types.ts';
import { BATCH_ROWS, type Driver } from './driver.ts';

/** SQLite lets any column hold anything, so a declared type counts only while the values bear it out. */
const TYPES: [name: RegExp, declared: Declared][] = [
  [/^(datetime|timestamp)/i, { kind: 'claimed', type: TIMESTAMP }],
  [/^date$/i, { kind: 'claimed', type: DATE }],
  [/^(real|floa|doub)/i, { kind: 'claimed', type: FLOAT64 }],
  [/^(decimal|numeric)/i, { kind: 'exact' }],
];

export const query: Driver = async function* (address, sql, { lake, signal }) {
  const path = resolve(lake, sqlitePath(address));
  if (!existsSync(path)) {
    throw new ProblemError({
      code: 'connection',
      message: `There is no database at ${sqlitePath(address)}.`,
      hint: "A relative path starts from the lake's folder.",
    });
  }
  const db = new Database(path, { readonly: true, fileMustExist: true });
  try {
    const statement = db.prepare<[], unknown[]>(sql).raw().safeIntegers();
    const columns = statement.columns().map(({ name, type }) => ({
      name,
      declared: TYPES.find(([pattern]) => pattern.test(type ?? ''))?.[1],
    }));
    const rows: unknown[][] = [];
    for (const row of statement.iterate()) {
      if (rows.push(row) < BATCH_ROWS) continue;
      yield { columns, rows: rows.splice(0) };
      await breathe(undefined, { signal });
    }
    yield { columns, rows };
  } finally {
    db.close();
  }
};
