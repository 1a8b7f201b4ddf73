import { mkdirSync, rmSync } from 'node:fs';
import type { Import } from '../../../shared/config/import.ts';
import { fetchBody, type OutsideConnector } from '../../connectors/fetch-body.ts';
import { FetchLog } from '../../connectors/fetch-log.ts';
import { withLock } from '../lake/lock.ts';
import { scratchPath } from '../lake/paths.ts';
import { runProblem } from '../run/failure.ts';
import type { Fetched, Observer, RunRequest } from '../run/run-context.ts';

async function fetchOne(
  { lake, slug }: RunRequest,
  id: string,
  connector: OutsideConnector,
  observer: Observer,
) {
  // The import's own lock keeps its log in the order of its fetches, whichever processes make them.
  const name = `fetch-${slug}.${id}`;
  await withLock(lake, name, observer.signal, async () => {
    const dir = scratchPath(lake, 'fetching', name);
    mkdirSync(dir, { recursive: true });
    try {
      const log: Observer['log'] = (level, message) => observer.log(level, `${id}: ${message}`);
      observer.progress({ stage: `Fetching ${id}` });
      const body = await fetchBody(connector, { ...observer, log, lake, slug, dir });
      await new FetchLog(lake, slug, id).keep(body);
    } finally {
      rmSync(dir, { recursive: true, force: true });
    }
  });
}

/** Adds to the logs of the imports that a run asks for. One that fails does not stop the others. */
export async function fetchImports(
  request: RunRequest,
  imports: readonly Import[],
  observer: Observer,
): Promise<Map<string, Fetched>> {
  const fetched = new Map<string, Fetched>();
  for (const { id, connector } of imports) {
    if (connector.type === 'table' || (request.fetch !== 'all' && !request.fetch?.includes(id))) continue;
    const start = performance.now();
    const problem = await fetchOne(request, id, connector, observer).then(() => undefined, runProblem);
    observer.signal.throwIfAborted();
    fetched.set(id, { ms: Math.round(performance.now() - start), problem });
  }
  return fetched;
}
