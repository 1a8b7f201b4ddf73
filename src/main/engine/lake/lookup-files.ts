import { join } from 'node:path';
import type { Lookup } from '../../../shared/config/lookup.ts';
import { readJsonc } from '../../../shared/json/read.ts';
import { isObject } from '../../../shared/json/value.ts';
import { ProblemError, toProblem } from '../../../shared/problem.ts';
import { isMissing, readUtf8 } from './json-file.ts';
import { lakePath, pipelineDir } from './paths.ts';

export const rowsFilePath = (lake: string, slug: string, name: string) => join(pipelineDir(lake, slug), name);

/** A lookup's `rows_file`, as outputs by pattern. One that is not there has no rows. */
export function readRowsFile(lake: string, slug: string, name: string): Record<string, string> {
  const path = rowsFilePath(lake, slug, name);
  try {
    const text = readUtf8(path);
    const rows = text.trim() === '' ? {} : readJsonc(text);
    if (!isObject(rows)) throw new Error('it is not an object.');
    const faulty = Object.keys(rows).find((pattern) => pattern === '' || typeof rows[pattern] !== 'string');
    if (faulty !== undefined) throw new Error(`"${faulty}" is not a pattern with text as its output.`);
    return rows as Record<string, string>;
  } catch (error) {
    if (isMissing(error)) return {};
    throw new ProblemError({
      code: 'config-rows-file',
      message: `The lookup rows in ${name} cannot be read: ${toProblem(error).message}`,
      hint: 'Write them as {"pattern": "output", "another": "output"}.',
      file: lakePath(lake, path),
    });
  }
}

/** The lookups with the rows of their files after their own, which is how all that runs them sees them. */
export const withFileRows = (lake: string, slug: string, lookups: readonly Lookup[]): Lookup[] =>
  lookups.map((lookup) => {
    const filed = Object.entries(lookup.rows_file ? readRowsFile(lake, slug, lookup.rows_file) : {});
    return {
      ...lookup,
      rows: [...lookup.rows, ...filed.map(([pattern, output]) => ({ input_patterns: [pattern], output }))],
      ...(lookup.children && { children: withFileRows(lake, slug, lookup.children) }),
    };
  });
