import { z } from 'zod';
import type { Connector } from './connector.ts';

export const secretName = z
  .string()
  .regex(/^[A-Za-z_][A-Za-z0-9_]{0,99}$/, 'Use letters, digits and "_", as in BANK_TOKEN.');

export const SECRET_REFERENCE = /\$\{secret:([^}]*)\}/g;

export const secretReference = (name: string) => `\${secret:${name}}`;

/** The secrets that a part of a config refers to, each once. */
export const secretsUsed = (config: unknown) => [
  ...new Set([...JSON.stringify(config).matchAll(SECRET_REFERENCE)].map((match) => match[1]!)),
];

/** Names of headers, parameters and fields that hold a credential. `page_token` and `sort_key` do not. */
const CREDENTIAL_NAME = new RegExp(
  `^(x-)?(${['token', 'auth', 'cookie', 'pass', 'sig', 'appid'].join('|')})$|(${[
    'authorization',
    '(api|app|access|auth|private|secret|subscription|functions)[-_]?key',
    '(api|access|auth|bearer|private|refresh|security|session|user|vault)[-_]?token',
    'secret',
    'passw(or)?d',
    'pwd',
    'signature',
  ].join('|')})$`,
  'i',
);
/** `key` may as well name a column; only a long value is taken for a credential. */
const LONG_KEY = /^key=[\w-]{20,}$/i;

const USER_INFO =
  /^(\s*[a-z][\w+]*:\/\/)((?:\$\{[^}]*\}|[^/:@?#])*)(?::((?!\d+[/?])[^]*?))?@(?=[^@/?]*(?:[/?]|$))/i;
const PARAMETER = /(?<=^|[?&;])([\w.-]+)=([^&;#]*)/g;
const JSON_FIELD = /("([\w.-]+)"\s*:\s*")((?:[^"\\]|\\.)*)"/g;
const AUTH_SCHEME = /^(?:(?:Bearer|Basic|Token|ApiKey) +)?/i;

export interface LiteralSecret {
  /** The way to the text that holds it, from the connector's `config`. */
  path: string[];
  /** What it is called there: `password`, or the name of its header, parameter or field. */
  label: string;
  value: string;
}

type Replace = (label: string, value: string) => string;

const isLiteral = (value: string) => value.trim() !== '' && !value.includes('${secret:');

/** A person may type a password as it is, or escaped for a URL. */
export function unescapeUrl(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function inParameters(text: string, replace: Replace): string {
  return text.replaceAll(PARAMETER, (whole, name: string, value: string) =>
    (CREDENTIAL_NAME.test(name) || LONG_KEY.test(whole)) && isLiteral(value)
      ? `${name}=${replace(name, unescapeUrl(value))}`
      : whole,
  );
}

function inAddress(address: string, replace: Replace): string {
  const rest = address.replace(USER_INFO, (whole, scheme: string, user: string, password?: string) => {
    if (password) {
      return isLiteral(password) ? `${scheme}${user}:${replace('password', unescapeUrl(password))}@` : whole;
    }
    // Over HTTP, a user with no password is how some services take their token.
    return /http/i.test(scheme) && isLiteral(user)
      ? `${scheme}${replace('token', unescapeUrl(user))}@`
      : whole;
  });
  return inParameters(rest, replace);
}

function inHeader(name: string, value: string, replace: Replace): string {
  const scheme = AUTH_SCHEME.exec(value)![0];
  const credential = value.slice(scheme.length);
  const isCredential = CREDENTIAL_NAME.test(name) || /^bearer/i.test(scheme);
  return isCredential && isLiteral(credential) ? scheme + replace(name, credential) : value;
}

function inBody(text: string, replace: Replace): string {
  if (!/^\s*[[{]/.test(text)) return inParameters(text, replace);
  return text.replaceAll(JSON_FIELD, (whole, opening: string, name: string, value: string) =>
    CREDENTIAL_NAME.test(name) && isLiteral(value)
      ? `${opening}${replace(name, value.replaceAll(/\\(["\\/])/g, '$1'))}"`
      : whole,
  );
}

/** A copy of the connector in which each password or token that is written out is what `replace` gives for it. */
export function replaceLiteralSecrets(
  connector: Connector,
  replace: (found: LiteralSecret) => string,
): Connector {
  const at =
    (...path: string[]): Replace =>
    (label, value) =>
      replace({ path, label, value });
  const config: Record<string, unknown> = { ...connector.config };
  for (const key of ['url', 'connectionString', 'serverUrl']) {
    if (typeof config[key] === 'string') config[key] = inAddress(config[key], at(key));
  }
  if (connector.type !== 'table' && connector.config.headers) {
    config.headers = Object.fromEntries(
      Object.entries(connector.config.headers).map(([name, value]) => [
        name,
        typeof value === 'string' ? inHeader(name, value, at('headers', name)) : value,
      ]),
    );
  }
  if (typeof config.body === 'string') config.body = inBody(config.body, at('body'));
  else if (config.body) config.body = JSON.parse(inBody(JSON.stringify(config.body), at('body')));
  return { type: connector.type, config } as Connector;
}

export function literalSecrets(connector: Connector): LiteralSecret[] {
  const found: LiteralSecret[] = [];
  replaceLiteralSecrets(connector, (secret) => {
    found.push(secret);
    return '';
  });
  return found;
}
