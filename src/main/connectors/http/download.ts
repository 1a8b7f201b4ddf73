import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Problem, ProblemError } from '../../../shared/problem.ts';
import { checkSize, type Connection, reasonOf, timedOut } from '../connection.ts';
import { follow, type Request } from './request.ts';

const RETRIES = 3;
const FIRST_BACK_OFF_MS = 250;
const LONGEST_WAIT_MS = 120_000;
const MOST_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PASSING_FAULTS = new Set([408, 429, 500, 502, 503, 504]);
const WEB_PAGE = /^\s*(<!--[^]*?-->\s*)*<(!doctype|html|head|body|title|meta|script|div|h1|p|\?xml)[\s>]/i;

export interface Reply {
  /** The request that was answered, after any redirects. */
  request: Request;
  headers: Headers;
  status: number;
  hash: string;
  /** How the body begins. */
  start: string;
}

/** A failure of one request. `retryInMs` is set for one that may pass, to the wait that the server asked for. */
export class RequestError extends ProblemError {
  readonly status: number | undefined;
  readonly retryInMs: number | undefined;

  constructor(problem: Problem, { status, retryInMs }: { status?: number; retryInMs?: number }) {
    super(problem);
    this.status = status;
    this.retryInMs = retryInMs;
  }
}

/** Streams a reply to `path`. Only a GET is repeated: any other request may have had its effect already. */
export async function download(request: Request, path: string, connection: Connection): Promise<Reply> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await attemptDownload(request, path, connection);
    } catch (error) {
      const asked = error instanceof RequestError ? error.retryInMs : undefined;
      if (asked === undefined || asked > LONGEST_WAIT_MS || request.method !== 'GET' || attempt === RETRIES) {
        throw error;
      }
      const waitMs = Math.max(asked, FIRST_BACK_OFF_MS * 2 ** attempt);
      connection.log('warn', `${(error as Error).message} Trying again in ${waitMs / 1000} s.`);
      await sleep(waitMs, undefined, { signal: connection.signal });
    }
  }
}

async function attemptDownload(first: Request, path: string, connection: Connection): Promise<Reply> {
  const silence = new AbortController();
  const timer = setTimeout(() => silence.abort(), connection.timeoutSeconds * 1000);
  const signal = AbortSignal.any([connection.signal, silence.signal]);
  let request = first;
  let answered = false;
  try {
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const { url, method, headers, body } = request;
      const response = await fetch(url, { method, headers, body, signal, redirect: 'manual' });
      timer.refresh();
      const location = REDIRECTS.has(response.status) && response.headers.get('location');
      if (location) {
        await response.body?.cancel();
        const asGet = response.status < 307 && { method: 'GET', body: undefined };
        request = follow({ ...request, ...asGet }, location, connection.secrets);
        continue;
      }
      answered = true;
      if (!response.ok) throw await statusError(request, response, connection);
      const saved = await save(request, response, path, () => timer.refresh());
      return { request, status: response.status, headers: response.headers, ...saved };
    }
    throw new ProblemError({ code: 'redirects', message: `${first.url.host} redirects without end.` });
  } catch (error) {
    connection.signal.throwIfAborted();
    if (silence.signal.aborted) throw timedOut(request.url.host, connection);
    // `fetch` reports every fault of the network as a TypeError.
    if (!(error instanceof TypeError)) throw error;
    const message = answered
      ? `The connection to ${request.url.host} was cut before the reply was complete (${reasonOf(error)}).`
      : `Could not reach ${request.url.host}: ${reasonOf(error)}.`;
    throw new RequestError({ code: 'connection', message }, { retryInMs: 0 });
  } finally {
    clearTimeout(timer);
    silence.abort();
  }
}

async function save(
  request: Request,
  response: Response,
  path: string,
  onData: () => void,
): Promise<Pick<Reply, 'hash' | 'start'>> {
  checkSize(Number(response.headers.get('content-length')));
  await using file = await open(path, 'w');
  const hash = createHash('sha256');
  let bytes = 0;
  let start = '';
  for await (const chunk of response.body ?? []) {
    onData();
    if (bytes < 1024) start += new TextDecoder().decode(chunk.subarray(0, 1024));
    checkSize((bytes += chunk.length));
    hash.update(chunk);
    await file.writeFile(chunk);
  }
  // Servers label data as HTML too often for the content type to decide.
  if (WEB_PAGE.test(start)) {
    throw new ProblemError({
      code: 'not-data',
      message: `${request.url.host} sent an HTML or XML page in place of data.`,
      hint: 'That is often a sign-in or error page. Check the address and its credentials.',
    });
  }
  return { hash: hash.digest('hex'), start };
}

async function statusError(
  request: Request,
  response: Response,
  { secrets }: Connection,
): Promise<RequestError> {
  const { status, headers } = response;
  const chunk = (await response.body?.getReader().read())?.value;
  // Redacted before it is cut short, which could leave half a secret.
  const text = secrets.redact(new TextDecoder().decode(chunk));
  const said = text.trimStart().startsWith('<')
    ? ''
    : text
        .replaceAll(/[\s\p{Cc}]+/gu, ' ')
        .trim()
        .slice(0, 200);
  const retryInMs = PASSING_FAULTS.has(status) ? waitAskedMs(headers.get('retry-after')) : undefined;
  const hint = statusHint(status, retryInMs);
  const answer = `${request.url.host} answered ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  return new RequestError(
    { code: 'http-status', message: said ? `${answer}: ${said}` : `${answer}.`, ...(hint && { hint }) },
    { status, retryInMs },
  );
}

function statusHint(status: number, retryInMs = 0): string | undefined {
  if (retryInMs > LONGEST_WAIT_MS)
    return `It asks to be left alone for ${Math.ceil(retryInMs / 60_000)} minutes.`;
  if (status === 401 || status === 403) return "Check the import's headers and secrets.";
  return status === 404 ? 'Check the address.' : undefined;
}

/** `Retry-After` holds seconds or a date. */
function waitAskedMs(header: string | null): number {
  const asked = /^[\d.]+$/.test(header ?? '') ? Number(header) * 1000 : Date.parse(header ?? '') - Date.now();
  return asked > 0 ? asked : 0;
}
