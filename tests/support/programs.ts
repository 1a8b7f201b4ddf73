import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The first of `names` that is on the PATH or in one of `folders`. */
export function findProgram(names: string[], folders: string[] = []): string | undefined {
  const places = [...(process.env.PATH ?? '').split(delimiter), ...folders];
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return names.flatMap((name) => places.map((place) => join(place, name + suffix))).find(existsSync);
}

/**
 * For `describe.skipIf(isMissing('PostgreSQL', path))`: says plainly which tests are left out and why.
 * Where TARN_TEST_ALL is set, as in CI, a missing program is a failure instead.
 */
export function isMissing(what: string, found: unknown): boolean {
  if (found) return false;
  if (process.env.TARN_TEST_ALL) throw new Error(`${what} was not found, and no test may be left out.`);
  process.stderr.write(`${what} was not found, so the tests that need it are left out.\n`);
  return true;
}
