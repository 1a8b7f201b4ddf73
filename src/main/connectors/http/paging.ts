import type { Pagination } from '../../../shared/config/connector.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { isRawNumber, isRecord } from '../row-file.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Reply } from './download.ts';
import { pathKeys, valueUnder } from './json-reply.ts';
import { follow, type Request, withParameter } from './request.ts';

export interface Page {
  /** Counted from 1. */
  number: number;
  request: Request;
  reply: Reply;
  /** The reply without its rows. */
  document: unknown;
  rows: number;
}

const LINK = /<([^>]*)>((?:\s*;\s*[\w*-]+\s*(?:=\s*(?:"[^"]*"|[^;,]*))?)*)/g;
const RELATION = /;\s*rel\s*=\s*(?:"([^"]*)"|([^;,\s]*))/i;

export function nextLink(headers: Headers): string | undefined {
  for (const [, target, parameters] of (headers.get('link') ?? '').matchAll(LINK)) {
    const [, quoted, bare] = RELATION.exec(parameters!) ?? [];
    if (/(^|\s)next(\s|$)/i.test(quoted ?? bare ?? '')) return target;
  }
  return undefined;
}

/** The parameter that a kind of paging counts in, and its first value. */
function counter(pagination: Pagination & { type: 'page' | 'offset' }) {
  return pagination.type === 'page'
    ? { name: pagination.pageParam, sizeName: pagination.pageSizeParam, start: pagination.startPage }
    : { name: pagination.offsetParam, sizeName: pagination.limitParam, start: 0 };
}

export function firstPage(request: Request, pagination?: Pagination | null): Request {
  if (pagination?.type !== 'page' && pagination?.type !== 'offset') return request;
  const { name, sizeName, start } = counter(pagination);
  const sized = pagination.pageSize ? withParameter(request, sizeName, pagination.pageSize) : request;
  return /^\d+$/.test(request.url.searchParams.get(name) ?? '') ? sized : withParameter(sized, name, start);
}

/** The request for the page after this one, unless this is the last. */
export function nextPage(page: Page, pagination: Pagination, secrets: Secrets): Request | undefined {
  const { request, reply } = page;
  switch (pagination.type) {
    case 'link': {
      const link = pagination.nextPath ? pointer(page, pagination.nextPath) : nextLink(reply.headers);
      if (!link && !pagination.nextPath) checkNoOtherPointer(page, 'in its Link header', 'nextPath');
      return link ? follow({ ...request, url: reply.request.url }, link, secrets) : undefined;
    }
    case 'cursor': {
      const cursor = pointer(page, pagination.cursorPath);
      const standsStill = page.rows === 0 && cursor === request.url.searchParams.get(pagination.cursorParam);
      return cursor && !standsStill ? withParameter(request, pagination.cursorParam, cursor) : undefined;
    }
    default: {
      // A short page proves nothing: servers cap the size that is asked for.
      if (page.rows === 0) return undefined;
      const { name } = counter(pagination);
      const stride = pagination.type === 'page' ? 1 : page.rows;
      return withParameter(request, name, Number(request.url.searchParams.get(name)) + stride);
    }
  }
}

/** The cursor or address that a reply holds at a path. */
function pointer(page: Page, path: string): string | undefined {
  const value = valueUnder(page.document, pathKeys(path));
  if (value === undefined) checkNoOtherPointer(page, `at "${path}"`, 'the path');
  if (isRawNumber(value)) return value.rawJSON;
  if (typeof value === 'string' || typeof value === 'number') return String(value);
  if (!value) return undefined;
  throw new ProblemError({
    code: 'paging',
    message: `What the reply holds at "${path}" is neither text nor a number.`,
  });
}

/** A wrong path looks just like a last page, and would silently drop all pages but the first. */
function checkNoOtherPointer(page: Page, where: string, setting: string): void {
  const other = page.number === 1 ? findPointer(page.document) : undefined;
  if (!other) return;
  throw new ProblemError({
    code: 'paging',
    message: `The reply names no next page ${where}, but seems to at "${other}".`,
    hint: `Set ${setting} to "${other}".`,
  });
}

function findPointer(value: unknown): string | undefined {
  for (const [key, member] of Object.entries(isRecord(value) ? value : {})) {
    const named = /^(next[-_]?(page)?[-_]?(cursor|token|url|link)?|cursor|after|@odata\.nextLink)$/i.test(
      key,
    );
    if (named && member && typeof member !== 'object') return key;
    const below = findPointer(member);
    if (below) return `${key}.${below}`;
  }
  return undefined;
}
