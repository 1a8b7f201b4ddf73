import { createReadStream, createWriteStream } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { fromWire, toWire } from '../../shared/api/wire.ts';
import { LIMITS } from '../../shared/limits.ts';
import type { Service } from '../service/service.ts';
import type { TemporaryFiles } from '../service/temporary-files.ts';

type Route = (request: IncomingMessage, response: ServerResponse, query: URLSearchParams) => unknown;

/** The largest call carries a config's text; files come as uploads. */
const CALL_BYTES = 2 * LIMITS.configBytes;

/** The API over HTTP, by method and path. */
export function apiRoutes(service: Service, uploads: TemporaryFiles): Record<string, Route> {
  return {
    'POST /api/call': async (request, response, query) => {
      if (!(Number(request.headers['content-length']) <= CALL_BYTES)) {
        return response.writeHead(413).end('The call is too large.');
      }
      const caller = new AbortController();
      response.once('close', () => response.writableEnded || caller.abort());
      const reply = await service.reply(query.get('name'), fromWire(await buffer(request)), caller.signal);
      return response.setHeader('Content-Type', 'application/vnd.msgpack').end(toWire(reply));
    },

    'GET /api/events': (_request, response) => {
      response.writeHead(200, { 'Content-Type': 'text/event-stream' }).write(':\n\n');
      const stop = service.events.subscribe((event) => response.write(`data: ${JSON.stringify(event)}\n\n`));
      response.once('close', stop);
    },

    'POST /api/upload': async (request, response, query) => {
      const path = uploads.pathFor(query.get('name') || 'upload');
      await pipeline(request, createWriteStream(path, { flags: 'wx' }));
      response.end(path);
    },

    'GET /api/download': (_request, response, query) =>
      service.context.downloads.take(query.get('id') ?? '', ({ name, path }) => {
        const encoded = encodeURIComponent(name).replaceAll("'", '%27');
        response.setHeader('Content-Type', 'application/octet-stream');
        response.setHeader('Content-Disposition', `attachment; filename*=UTF-8''${encoded}`);
        return pipeline(createReadStream(path), response);
      }),
  };
}
