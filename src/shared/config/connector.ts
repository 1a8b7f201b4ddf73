import { z } from 'zod';
import { configVariant, variant } from './variant.ts';

const url = z.string().min(1).describe('An http or https address. `${secret:NAME}` reads a secret.');

const http = {
  headers: z
    .record(z.string(), z.string())
    .optional()
    .describe('Sent with each request, such as `Authorization: Bearer ${secret:TOKEN}`.'),
  timeoutSeconds: z
    .number()
    .positive()
    .max(3600)
    .optional()
    .describe('How long the server may stay silent: 60 if not given.'),
};

const jsonPath = z
  .string()
  .nullish()
  .describe('The way to the rows, such as `data.results`. The whole reply if not given.');

const parameter = (name: string, help: string) => z.string().min(1).default(name).describe(help);
const pageSize = z
  .int()
  .min(1)
  .optional()
  .describe("Rows to ask for at a time; the server's choice if not given.");

export const pagination = z.discriminatedUnion('type', [
  variant('link', 'Follows the `next` link of each reply.', {
    nextPath: z
      .string()
      .optional()
      .describe(
        'Where the reply holds the next address, such as `links.next`. The Link header if not given.',
      ),
  }),
  variant('cursor', 'Sends back the cursor of each reply, until there is none.', {
    cursorPath: parameter('next_cursor', 'Where the reply holds the next cursor, such as `meta.next`.'),
    cursorParam: parameter('cursor', 'The query parameter that takes the cursor.'),
  }),
  variant('page', 'Counts pages until one is empty.', {
    pageParam: parameter('page', 'The query parameter that takes the page number.'),
    startPage: z.int().min(0).default(1).describe('The number of the first page.'),
    pageSize,
    pageSizeParam: parameter('per_page', 'The query parameter that takes the page size.'),
  }),
  variant('offset', 'Counts rows until a page is empty.', {
    offsetParam: parameter('offset', 'The query parameter that takes the number of rows to skip.'),
    pageSize,
    limitParam: parameter('limit', 'The query parameter that takes the page size.'),
  }),
]);

export const connector = z.discriminatedUnion('type', [
  configVariant('csv', 'A CSV file at an address.', {
    url,
    delimiter: z
      .string()
      .regex(/^[^"\r\n]$/, 'Give one character other than a quote or a line break.')
      .optional()
      .describe('Found from the file if not given.'),
    hasHeader: z
      .boolean()
      .default(true)
      .describe('Without a header, each line is one row with the column `value`.'),
    ...http,
  }),
  configVariant('json', 'A JSON document at an address.', { url, jsonPath, ...http }),
  configVariant('rest', 'A JSON API, page by page.', {
    url,
    method: z
      .preprocess(
        (method) => (typeof method === 'string' ? method.toUpperCase() : method),
        z.enum(['GET', 'POST', 'PUT', 'PATCH', 'DELETE']),
      )
      .prefault('GET')
      .describe('Only a GET is tried again after a failure.'),
    body: z
      .union([z.string(), z.record(z.string(), z.unknown()), z.array(z.unknown())])
      .nullish()
      .describe('Text is sent as it is; anything else as JSON.'),
    jsonPath,
    pagination: pagination.nullish().describe('How to ask for the pages after the first.'),
    ...http,
  }),
  configVariant('sql', 'A query on PostgreSQL, MySQL, MariaDB or SQLite, run read-only.', {
    connectionString: z
      .string()
      .min(1)
      .describe('`postgres://user:${secret:NAME}@host/db`, `mysql://…`, or `sqlite:` and a path.'),
    query: z.string().min(1).meta({ format: 'sql' }).describe("One statement, in the database's own SQL."),
    serverUrl: z
      .string()
      .min(1)
      .optional()
      .describe('A proxy that runs the query at `/api/query`. Tarn connects directly if not given.'),
    ...http,
  }),
  configVariant('table', 'Another table of the lake. The import runs when that table changes.', {
    table: z.string().min(1).describe('`<pipeline>.<table>`, or a table of this pipeline.'),
  }),
]);

export type Connector = z.infer<typeof connector>;
export type ConnectorOf<T extends Connector['type']> = Extract<Connector, { type: T }>;
export type Pagination = z.infer<typeof pagination>;
