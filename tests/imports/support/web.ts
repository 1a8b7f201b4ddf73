import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Seen {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: string;
  /** Counted from 1. */
  number: number;
}

/** Text is sent as it is and any other value as JSON. With undefined, the handler has answered by itself. */
type Answer = (request: Seen, response: ServerResponse) => unknown;

/** A web server on loopback for the length of one test. Set `answer` to change what it says. */
export async function serve(answer: Answer) {
  async function respond(request: IncomingMessage, response: ServerResponse) {
    const seen = {
      method: request.method!,
      url: new URL(request.url!, site.url),
      headers: request.headers,
      body: await text(request),
      number: site.seen.length + 1,
    };
    site.seen.push(seen);
    const reply = await site.answer(seen, response);
    if (reply === undefined || response.writableEnded) return;
    response.end(typeof reply === 'string' || reply instanceof Buffer ? reply : JSON.stringify(reply));
  }
  const server = createServer((request, response) => void respond(request, response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const site = {
    url: `http://${host}`,
    host,
    seen: [] as Seen[],
    answer,
    stop: () => server.close().closeAllConnections(),
  };
  onTestFinished(site.stop);
  return site;
}

/** Sends the start of a reply, then drops the connection. */
export function cut(response: ServerResponse, start: string): void {
  response.write(start, () => response.destroy());
}
