import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { suggest } from '../../../shared/nearest.ts';
import { type Column, findColumn } from './data-type.ts';

export const configError = (code: string, message: string, hint?: string) =>
  new ProblemError({ code: `config-${code}`, message, hint });

export const unknownName = (what: string, name: string, known: readonly string[]) =>
  configError('reference', `There is no ${what} "${name}".`, suggest(name, known));

export const namesOf = (items: readonly { name: string }[]) => items.map(({ name }) => name);

export function requireColumn(columns: readonly Column[], name: string): Column {
  const found = findColumn(columns, name);
  if (!found) throw unknownName('column', name, namesOf(columns));
  return found;
}

/** Runs a check of something inside the place being checked, so that its problem points there. */
export function within<T>(path: string, check: () => T): T {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    throw new ProblemError({ ...error.problem, path: path + (error.problem.path ?? '') });
  }
}

/** Collects a config's problems, so that one does not hide the next. */
export class Findings {
  readonly problems: Problem[] = [];

  add(path: string, error: ProblemError): void {
    this.problems.push({ ...error.problem, path: path + (error.problem.path ?? '') });
  }

  /** Runs a check, noting what it throws under `path`. */
  attempt<T>(path: string, check: () => T): T | undefined {
    try {
      return check();
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      this.add(path, error);
      return undefined;
    }
  }

  /** Notes each name that an earlier one already has. Case is ignored, as file systems and SQL do. */
  noRepeats(what: string, entries: readonly (readonly [name: string, path: string])[]): void {
    const seen = new Set<string>();
    for (const [name, path] of entries) {
      if (seen.has(name.toLowerCase()))
        this.add(path, configError('duplicate', `The ${what} "${name}" appears twice.`));
      seen.add(name.toLowerCase());
    }
  }
}
