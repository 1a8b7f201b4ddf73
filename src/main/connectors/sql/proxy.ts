import { join } from 'node:path';
import type { ConnectorOf } from '../../../shared/config/connector.ts';
import { valueAt } from '../../../shared/json/value.ts';
import { ProblemError } from '../../../shared/problem.ts';
import type { Connection } from '../connection.ts';
import { download } from '../http/download.ts';
import { takeRows } from '../http/json-reply.ts';
import { firstRequest } from '../http/request.ts';
import type { RowFile } from '../row-file.ts';

/** Posts `{connectionString, query}` to `/api/query`, which answers `{success: true, rows}`. */
export async function queryProxy(
  { serverUrl, connectionString, query, headers }: ConnectorOf<'sql'>['config'] & { serverUrl: string },
  rows: RowFile,
  connection: Connection,
): Promise<void> {
  const { secrets, signal } = connection;
  const url = `${serverUrl.replace(/\/*(api\/query\/?)?$/, '')}/api/query`;
  const request = firstRequest({ url, method: 'POST', headers, body: { connectionString } }, secrets);
  const body = JSON.stringify({ connectionString: secrets.fillAddress(connectionString), query });
  const path = join(connection.dir, 'page');
  await download({ ...request, body }, path, connection);
  await takeRows(path, ['rows'], rows, signal, (document) => {
    if (valueAt(document, '/success') === true) return;
    const said = valueAt(document, '/error') ?? valueAt(document, '/message') ?? 'it gave no reason';
    throw new ProblemError({
      code: 'sql',
      message: `The proxy did not run the query: ${typeof said === 'string' ? said : JSON.stringify(said)}`,
    });
  });
}
