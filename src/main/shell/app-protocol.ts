import { pathToFileURL } from 'node:url';
import { net, protocol } from 'electron';
import { packagePath, resolveInside } from '../engine/lake/paths.ts';
import { SECURITY_HEADERS } from '../server/security-headers.ts';

const SCHEME = 'tarn';
export const APP_URL = `${SCHEME}://app/`;

export const isAppUrl = (url: string | undefined) => url?.startsWith(APP_URL) === true;

/** A scheme of its own gives the page an origin, which `file:` does not. It must be declared before `ready`. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

async function fetchRendererFile(url: string): Promise<Response> {
  const name = decodeURIComponent(new URL(url).pathname).slice(1) || 'index.html';
  const file = await net.fetch(pathToFileURL(resolveInside(packagePath('out/renderer'), name)).href);
  return new Response(file.body, {
    status: file.status,
    headers: { ...Object.fromEntries(file.headers), ...SECURITY_HEADERS },
  });
}

export function serveRenderer(): void {
  const notFound = () => new Response('Not found', { status: 404 });
  protocol.handle(SCHEME, ({ url }) => (isAppUrl(url) ? fetchRendererFile(url).catch(notFound) : notFound()));
}
