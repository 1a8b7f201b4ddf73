import { join } from 'node:path';
import type { Pagination } from '../../../shared/config/connector.ts';
import { LIMITS } from '../../../shared/limits.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { Connection } from '../connection.ts';
import type { RowFile } from '../row-file.ts';
import { download, type Reply, RequestError } from './download.ts';
import { pathKeys, takeRows } from './json-reply.ts';
import { firstPage, nextLink, nextPage, type Page } from './paging.ts';
import type { Request } from './request.ts';

interface JsonOptions {
  jsonPath?: string | null;
  pagination?: Pagination | null;
}

const goesRound = (number: number) =>
  new ProblemError({
    code: 'paging',
    message: `Page ${number} repeats an earlier page, so paging would never end.`,
    hint: 'Check that the names under `pagination` are those that the API takes.',
  });

/** Adds the rows of every page of a JSON reply to `rows`, and gives the number of pages. */
export async function fetchJsonPages(
  first: Request,
  { jsonPath, pagination }: JsonOptions,
  rows: RowFile,
  connection: Connection,
): Promise<number> {
  const path = join(connection.dir, 'page');
  const asked = new Set<string>();
  const counted = pagination?.type === 'page' || pagination?.type === 'offset' ? pagination : undefined;
  let fullPage = 0;
  let page: Page | undefined;
  let request: Request | undefined = firstPage(first, pagination);
  while (request) {
    const number: number = (page?.number ?? 0) + 1;
    if (number > LIMITS.fetchPages) {
      throw new ProblemError({
        code: 'limit',
        message: `One fetch can have at most ${LIMITS.fetchPages.toLocaleString('en')} pages.`,
        hint: 'Ask for larger pages, or for fewer rows.',
      });
    }
    if (asked.has(request.url.href)) throw goesRound(number);
    asked.add(request.url.href);

    // Past a short last page, some servers answer 404 and others send that page again.
    const short = counted !== undefined && page !== undefined && page.rows < (counted.pageSize ?? fullPage);
    const reply: Reply | undefined = await download(request, path, connection).catch((error: unknown) => {
      if (short && error instanceof RequestError && error.status === 404) return undefined;
      throw error;
    });
    if (!reply || (page && reply.status === 204)) break;
    if (counted && page && reply.hash === page.reply.hash) {
      if (page.rows < fullPage) break;
      throw goesRound(number);
    }

    const before = rows.rows;
    const document = await takeRows(path, pathKeys(jsonPath), rows, connection.signal);
    page = { number, request, reply, document, rows: rows.rows - before };
    fullPage = Math.max(fullPage, page.rows);
    connection.progress({ stage: `Fetched page ${number}, ${rows.rows.toLocaleString('en')} rows` });
    if (!pagination && nextLink(reply.headers)) {
      connection.log(
        'warn',
        'The reply links to a next page, which only a `rest` import with `pagination` follows.',
      );
    }
    request = pagination ? nextPage(page, pagination, connection.secrets) : undefined;
    if (connection.sample) break;
  }
  return page?.number ?? 0;
}
