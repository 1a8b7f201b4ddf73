import { isWebAddress } from '../../../shared/config/connector-faults.ts';
import type { ConnectorOf } from '../../../shared/config/connector.ts';
import { secretsUsed, unescapeUrl } from '../../../shared/config/secrets.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { escapeJson, type Secrets } from '../secrets/secrets.ts';

export interface Request {
  url: URL;
  method: string;
  headers: Headers;
  body?: string;
  /** The origin that the config names, and the headers that go nowhere else. */
  home: { origin: string; headers: string[]; secretBody: boolean };
}

type HttpConfig = Pick<ConnectorOf<'rest'>['config'], 'url' | 'headers' | 'body'> & { method?: string };

const JSON_TEXT = /^\s*[[{]/;
const FORM_TYPE = 'application/x-www-form-urlencoded';

/** The first request of a fetch, with its secrets filled in. */
export function firstRequest(config: HttpConfig, secrets: Secrets): Request {
  const address = secrets.fillAddress(config.url);
  if (!isWebAddress(address)) {
    throw new ProblemError({
      code: 'bad-address',
      message: 'The address must start with https:// or http://.',
    });
  }
  const url = new URL(address);
  const written = Object.entries(config.headers ?? {});
  const headers = new Headers(written.map(([name, value]): [string, string] => [name, secrets.fill(value)]));
  if (!headers.has('user-agent')) headers.set('user-agent', 'Tarn');
  if (url.username || url.password) {
    const credential = Buffer.from(`${unescapeUrl(url.username)}:${unescapeUrl(url.password)}`).toString(
      'base64',
    );
    secrets.alsoHide(secretsUsed(config.url).at(-1) ?? 'PASSWORD', credential);
    headers.set('authorization', `Basic ${credential}`);
    url.username = url.password = '';
  }
  const secretHeaders = written.filter(([, value]) => secretsUsed(value).length > 0).map(([name]) => name);
  return {
    url,
    method: config.method ?? 'GET',
    headers,
    ...(config.body && { body: fillBody(config.body, headers, secrets) }),
    home: {
      origin: url.origin,
      headers: ['authorization', 'cookie', ...secretHeaders],
      secretBody: secretsUsed(config.body ?? '').length > 0,
    },
  };
}

/** A secret is escaped as the body's format needs, so that it stays one value. */
function fillBody(body: NonNullable<HttpConfig['body']>, headers: Headers, secrets: Secrets): string {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  if (JSON_TEXT.test(text)) {
    if (!headers.has('content-type')) headers.set('content-type', 'application/json');
    return secrets.fill(text, escapeJson);
  }
  if (!headers.has('content-type') && /^[\w.-]+=/.test(text)) headers.set('content-type', FORM_TYPE);
  return secrets.fill(
    text,
    headers.get('content-type')?.includes(FORM_TYPE) ? encodeURIComponent : undefined,
  );
}

/** The same request to an address that the server gave. Away from home it carries no secret. */
export function follow(request: Request, location: string, secrets: Secrets): Request {
  const url = URL.parse(location, request.url.href);
  if (!url || !isWebAddress(url.href) || url.username || url.password) {
    throw new ProblemError({
      code: 'bad-address',
      message: `${request.url.host} pointed to something that is not a plain web address.`,
    });
  }
  if (url.origin === request.home.origin) return { ...request, url };
  // A secret may be the home address itself, which a server elsewhere may well know.
  const rest = url.pathname + url.search;
  if (secrets.redactData(rest) !== rest || (request.body !== undefined && request.home.secretBody)) {
    throw new ProblemError({
      code: 'secret-host',
      message: `${request.url.host} asked for a secret to be sent on to ${url.origin}, which Tarn does not do.`,
      hint: "If that host is to be trusted, use its address in the import's config.",
    });
  }
  const headers = new Headers(request.headers);
  for (const name of request.home.headers) headers.delete(name);
  return { ...request, url, headers };
}

/** Sets one query parameter, and leaves the spelling of the others alone. */
export function withParameter(request: Request, name: string, value: string | number): Request {
  const url = new URL(request.url);
  const others = url.search
    .slice(1)
    .split('&')
    .filter((pair) => pair !== '' && unescapeUrl(pair.split('=')[0]!) !== name);
  url.search = [...others, `${encodeURIComponent(name)}=${encodeURIComponent(value)}`].join('&');
  return { ...request, url };
}
