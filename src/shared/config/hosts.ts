import type { Connector } from './connector.ts';
import { SECRET_REFERENCE, secretsUsed } from './secrets.ts';

export type Dialect = 'postgres' | 'mysql' | 'sqlite';

const DIALECTS: Record<string, Dialect> = {
  postgres: 'postgres',
  postgresql: 'postgres',
  mysql: 'mysql',
  mariadb: 'mysql',
  sqlite: 'sqlite',
};

export function dialectOf(connectionString: string): Dialect | undefined {
  const scheme = /^\s*(\w+):/.exec(connectionString)?.[1]?.toLowerCase() ?? '';
  return Object.hasOwn(DIALECTS, scheme) ? DIALECTS[scheme] : undefined;
}

/** The file that a `sqlite:` connection string names, with or without two slashes. */
export const sqlitePath = (connectionString: string) =>
  connectionString.trim().replace(/^sqlite:(\/\/)?/i, '');

/** The address that a connector connects to, as written. A `table` connector has none. */
export function addressOf({ type, config }: Connector): string | undefined {
  if (type === 'table') return undefined;
  return type === 'sql' ? (config.serverUrl ?? config.connectionString) : config.url;
}

/** The host, with its port if one is given, that an address leads to; undefined when it is no address. */
export function hostOf(address: string): string | undefined {
  if (dialectOf(address) === 'sqlite') return 'localhost';
  const url = URL.parse(address);
  if (!url) return undefined;
  // PostgreSQL lets a parameter override the host.
  const override = dialectOf(address) === 'postgres' ? url.searchParams.getAll('host').at(-1) : undefined;
  return (override || url.host || 'localhost').toLowerCase();
}

const STAND_IN = 'tarn-secret';

/** The host that a connector's config names; undefined when it has none, or a secret supplies it. */
export function connectorHost(connector: Connector): string | undefined {
  const host = hostOf(addressOf(connector)?.replaceAll(SECRET_REFERENCE, STAND_IN) ?? '');
  return host?.includes(STAND_IN) ? undefined : host;
}

/** Where a connector gets its rows, for people to read. */
export function describeOrigin(connector: Connector): string {
  if (connector.type === 'table') return `the table ${connector.config.table}`;
  const address = addressOf(connector)!;
  if (dialectOf(address) === 'sqlite') return `the file ${sqlitePath(address)}`;
  return connectorHost(connector) ?? `the address in the secret ${secretsUsed(address).join(', ')}`;
}

/** Everything outside the lake that a pipeline would connect to, with the secrets that it would send there. */
export function configHosts({ imports }: { imports: readonly { connector: Connector }[] }): string[] {
  const connectors = imports.map(({ connector }) => connector).filter(({ type }) => type !== 'table');
  return [...Map.groupBy(connectors, describeOrigin)].map(([origin, group]) => {
    const secrets = secretsUsed(group);
    return secrets.length > 0 ? `${origin} (sends ${secrets.join(', ')})` : origin;
  });
}
