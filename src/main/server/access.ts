import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

function isToken(given: string, token: string): boolean {
  const [left, right] = [Buffer.from(given), Buffer.from(token)];
  return left.length === right.length && timingSafeEqual(left, right);
}

export const isAsset = (url: URL) => url.pathname.startsWith('/assets/');

/**
 * Why a request is turned away, if it is. The Host check stops a site whose name was pointed at this machine,
 * the Origin check any other page, and the token other users and programs. The token is no cookie, because
 * a browser would send that to every port of the machine.
 */
export function findRefusal(request: IncomingMessage, url: URL, token: string) {
  const { host, origin } = request.headers;
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${request.socket.localPort}`);
  if (!host || !ownHosts.includes(host)) return { status: 403, text: 'This is not an address of Tarn.' };
  if (origin && origin !== `http://${host}`) return { status: 403, text: 'Other sites cannot use Tarn.' };
  // Scripts, styles and fonts are the same for everyone, and a page cannot attach a token to them.
  if (isAsset(url) || isToken(url.searchParams.get('token') ?? '', token)) return undefined;
  return { status: 401, text: 'Open the whole address that "tarn serve" printed, with its token.' };
}
