import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { ProblemError, toProblem } from '../../shared/problem.ts';
import { packagePath } from '../engine/lake/paths.ts';
import type { Service } from '../service/service.ts';
import { TemporaryFiles } from '../service/temporary-files.ts';
import { findRefusal, isAsset } from './access.ts';
import { apiRoutes } from './routes.ts';
import { SECURITY_HEADERS } from './security-headers.ts';

const LOOPBACK = '127.0.0.1';

export interface AppServer {
  /** Carries the token. */
  url: string;
  close(): Promise<void>;
}

function sendText(response: ServerResponse, status: number, text: string): void {
  if (response.headersSent) response.destroy();
  else response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

/** Serves the renderer and the API to a browser on this machine. Port 0 picks a free one. */
export async function startServer(service: Service, port: number): Promise<AppServer> {
  const token = randomBytes(24).toString('hex');
  const uploads = new TemporaryFiles();
  const routes = apiRoutes(service, uploads);
  const serveRenderer = sirv(packagePath('out/renderer'), { dev: true, etag: true });

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    response.setHeaders(new Map(Object.entries({ ...SECURITY_HEADERS, 'Cache-Control': 'no-store' })));
    const url = new URL(request.url ?? '/', `http://${LOOPBACK}`);
    const refusal = findRefusal(request, url, token);
    if (refusal) return sendText(response, refusal.status, refusal.text);
    // Their names change with their content.
    if (isAsset(url)) response.setHeader('Cache-Control', 'private, max-age=31536000, immutable');
    const route = routes[`${request.method} ${url.pathname}`];
    return route ? route(request, response, url.searchParams) : serveRenderer(request, response);
  }

  // An upload takes as long as its file needs.
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    answer(request, response).catch((error) => sendText(response, 400, toProblem(error).message));
  });
  await once(server.listen(port, LOOPBACK), 'listening').catch((cause) => {
    const hint = 'Choose another with --port; 0 picks a free one.';
    throw new ProblemError(
      { code: 'port', message: `Port ${port} is in use or not allowed.`, hint },
      { cause },
    );
  });

  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/?token=${token}`,
    async close() {
      server.close().closeAllConnections();
      await uploads.clear();
    },
  };
}
