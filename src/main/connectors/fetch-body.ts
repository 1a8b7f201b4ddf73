import { join } from 'node:path';
import type { Connector } from '../../shared/config/connector.ts';
import { addressOf, describeOrigin } from '../../shared/config/hosts.ts';
import { LIMITS } from '../../shared/limits.ts';
import { ProblemError } from '../../shared/problem.ts';
import { type Connection, DEFAULT_TIMEOUT_SECONDS } from './connection.ts';
import { connectionsHeld } from './consent.ts';
import type { Body } from './fetch-log.ts';
import { fetchJsonPages } from './http/json-pages.ts';
import { firstRequest } from './http/request.ts';
import { fetchText, takeLines } from './http/text-reply.ts';
import { RowFile } from './row-file.ts';
import { Secrets } from './secrets/secrets.ts';
import { checkIsQuery, queryDirectly } from './sql/direct.ts';
import { queryProxy } from './sql/proxy.ts';

export type OutsideConnector = Exclude<Connector, { type: 'table' }>;

export interface FetchOptions extends Omit<Connection, 'secrets' | 'timeoutSeconds'> {
  slug: string;
  /** Secrets that a person has typed and not yet stored, by name. */
  given?: Record<string, string>;
}

/** The only way in which an import reaches outside the lake. It leaves what it brings in `options.dir`. */
export async function fetchBody(connector: OutsideConnector, options: FetchOptions): Promise<Body> {
  const { lake, slug, given } = options;
  if (connectionsHeld(lake, slug)) {
    throw new ProblemError({
      code: 'hosts-unaccepted',
      message: `This pipeline came from a bundle, and may not read ${describeOrigin(connector)} until you accept its hosts.`,
      hint: `Review them on its Imports tab, or with "tarn imports accept ${slug}".`,
    });
  }
  const secrets = await Secrets.open(connector.config, addressOf(connector)!, given);
  const deadline = AbortSignal.timeout(LIMITS.fetchMinutes * 60_000);
  const connection: Connection = {
    ...options,
    secrets,
    timeoutSeconds: connector.config.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS,
    signal: AbortSignal.any([options.signal, deadline]),
    log: (level, message) => options.log(level, secrets.redact(message)),
  };
  return secrets.guard('fetch', options.signal, () =>
    bring(connector, connection).catch((error: unknown) => {
      if (!deadline.aborted) throw error;
      throw new ProblemError({
        code: 'limit',
        message: `A fetch can take at most ${LIMITS.fetchMinutes} minutes.`,
      });
    }),
  );
}

async function bring({ type, config }: OutsideConnector, connection: Connection): Promise<Body> {
  const { dir, secrets } = connection;
  if (type === 'csv' && config.hasHeader) {
    const { path, encoding } = await fetchText(config, connection);
    return { path, format: { kind: 'csv', delimiter: config.delimiter, encoding } };
  }
  const path = join(dir, 'rows.jsonl');
  // A database does not echo its password: a value that equals it is the data's own.
  using rows = new RowFile(path, type === 'sql' && !config.serverUrl ? undefined : secrets.redactData);
  if (type === 'csv') takeLines(await fetchText(config, connection), rows);
  else if (type === 'sql') {
    checkIsQuery(config.query);
    const { serverUrl, connectionString, query } = config;
    if (serverUrl) await queryProxy({ ...config, serverUrl }, rows, connection);
    else await queryDirectly(connectionString, query, rows, connection);
  } else {
    const pages = await fetchJsonPages(firstRequest(config, secrets), config, rows, connection);
    if (pages > 1) connection.log('info', `Fetched ${pages} pages.`);
  }
  return { path, format: { kind: 'jsonl', columns: rows.finish(), rows: rows.rows } };
}
