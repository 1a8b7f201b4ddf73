import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { fetchBody, type OutsideConnector } from '../../../src/main/connectors/fetch-body.ts';
import { typeName } from '../../../src/main/engine/compile/data-type.ts';
import { connector } from '../../../src/shared/config/connector.ts';
import { type Problem, toProblem } from '../../../src/shared/problem.ts';
import { temporaryFolder } from '../../support/folder.ts';

interface Options {
  /** Secrets by name. */
  given?: Record<string, string>;
  signal?: AbortSignal;
}

/** Runs one connector, and gives what the lake would keep of it. */
export async function fetched(type: string, config: object, options: Options = {}) {
  const dir = temporaryFolder();
  const log: string[] = [];
  const { path, format } = await fetchBody(connector.parse({ type, config }) as OutsideConnector, {
    lake: dir,
    slug: 'p',
    dir,
    signal: new AbortController().signal,
    log: (_, message) => log.push(message),
    progress: () => {},
    ...options,
  });
  const text = readFileSync(path, 'utf8');
  if (format.kind === 'csv') return { text, log, rows: [], types: {} };
  const rows = text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const types = Object.fromEntries(format.columns.map(({ name, type }) => [name, typeName(type)]));
  return { text, log, rows, types };
}

/** The problem with which a connector fails. */
export const refused = (...call: Parameters<typeof fetched>): Promise<Problem> =>
  fetched(...call).then(() => expect.fail('The fetch succeeded.'), toProblem);
