import type { Connector } from './connector.ts';
import { dialectOf } from './hosts.ts';
import { literalSecrets, SECRET_REFERENCE, secretName, secretsUsed } from './secrets.ts';

interface Fault {
  /** From the connector's `config`. */
  path: string[];
  message: string;
}

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

/** An address that starts with a secret can be judged only once the secret is read. */
const isKnown = (address: string) => !address.startsWith('${secret:');

export const isWebAddress = (address: string) => /^https?:$/.test(URL.parse(address)?.protocol ?? '');

/** What keeps a connector of the right shape from working. No message repeats a value, which may be a secret. */
export function connectorFaults({ type, config }: Connector): Fault[] {
  if (type === 'table') return [];
  const faults: Fault[] = [];
  const fault = (message: string, ...path: string[]) => faults.push({ path, message });

  const [key, url] = type === 'sql' ? ['serverUrl', config.serverUrl] : ['url', config.url];
  if (url !== undefined && isKnown(url) && !isWebAddress(url.replaceAll(SECRET_REFERENCE, '1'))) {
    fault('Give a whole address that starts with https:// or http://.', key);
  }
  if (type === 'sql' && !url && isKnown(config.connectionString) && !dialectOf(config.connectionString)) {
    fault('Start with postgres://, mysql:// or sqlite:.', 'connectionString');
  }
  if (type === 'rest' && config.method === 'GET' && config.body) {
    fault('A GET request has no body. Choose POST, or remove the body.', 'body');
  }
  for (const [name, value] of Object.entries(config.headers ?? {})) {
    if (!HEADER_NAME.test(name)) fault("A header's name has no spaces or colons.", 'headers', name);
    if (/[\r\n]/.test(value)) fault("A header's value is one line.", 'headers', name);
  }
  for (const [field, value] of Object.entries(config)) {
    if (secretsUsed(value ?? '').some((name) => !secretName.safeParse(name).success)) {
      fault('A secret\'s name has only letters, digits and "_".', field);
    }
  }
  return faults;
}

export const literalSecretFaults = (connector: Connector): Fault[] =>
  literalSecrets(connector).map(({ path, label }) => ({
    path,
    message: `The ${label} is written out, and would be kept in the lake. Store it with "tarn secret set NAME", and write \${secret:NAME} in its place.`,
  }));
