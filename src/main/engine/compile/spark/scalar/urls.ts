const URL_PARTS = /^(?:([a-z][a-z\d+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#([^#]*))?$/i;
const ILLEGAL = /[\s\p{Cc}"<>\\^`{|}]|%(?![\da-f]{2})/iu;
const LABEL = '[a-z\\d](?:[a-z\\d-]*[a-z\\d])?';
const SERVER = new RegExp(
  `^(?:([^@]*)@)?(\\[[\\da-f:.]+\\]|\\d{1,3}(?:\\.\\d{1,3}){3}|(?:(?:${LABEL}\\.)+(?=[a-z]))?${LABEL}\\.?)(?::\\d*)?$`,
  'i',
);

/** The parts as Java's `URI` sees them: as written, and with no host where the authority is not a server's. */
function urlParts(url: string): Map<string, string | undefined> | undefined {
  const match = ILLEGAL.test(url) ? null : URL_PARTS.exec(url);
  if (!match) return undefined;
  const [, scheme, authority, path = '', query, fragment] = match;
  const opaque = scheme !== undefined && authority === undefined && !path.startsWith('/');
  const empty = (opaque || authority === '') && path === '' && query === undefined;
  if (empty || (!opaque && /[[\]]|^[^/]*:/.test(path))) return undefined;
  const [, user, host] = SERVER.exec(authority ?? '') ?? [];
  const file = query === undefined ? path : `${path}?${query}`;
  const hierarchy = opaque
    ? {}
    : { HOST: host, PATH: path, QUERY: query, FILE: file, AUTHORITY: authority || undefined, USERINFO: user };
  return new Map(Object.entries({ PROTOCOL: scheme, REF: fragment, ...hierarchy }));
}

export const isUrl = (url: string) => String(urlParts(url) !== undefined);

export function urlPart(url: string, part: string, key?: string): string | undefined {
  const value = urlParts(url)?.get(part);
  if (key === undefined) return value;
  return part === 'QUERY'
    ? value
        ?.split('&')
        .find((pair) => pair.startsWith(`${key}=`))
        ?.slice(key.length + 1)
    : undefined;
}

export const urlEncode = (text: string) => new URLSearchParams({ text }).toString().slice('text='.length);

export function urlDecode(text: string): string | undefined {
  if (/%(?![\da-f]{2})/i.test(text)) return undefined;
  return text
    .replaceAll('+', ' ')
    .replaceAll(/(?:%..)+/g, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString());
}
