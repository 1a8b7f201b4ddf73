import { isUtf8 } from 'node:buffer';
import { createReadStream, createWriteStream, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ConnectorOf } from '../../../shared/config/connector.ts';
import { secretsUsed } from '../../../shared/config/secrets.ts';
import { ProblemError } from '../../../shared/problem.ts';
import { STRING } from '../../engine/compile/data-type.ts';
import { lineChunks } from '../../engine/read/csv/utf8-file.ts';
import { decode } from '../../engine/read/text/decode.ts';
import { splitLines } from '../../engine/read/text/records.ts';
import type { Connection } from '../connection.ts';
import type { RowFile } from '../row-file.ts';
import { download } from './download.ts';
import { firstRequest } from './request.ts';

/** How gzip, zip and XLSX, Parquet and PDF files start. */
const PACKED = ['\x1F', 'PK\x03\x04', 'PAR1\x15', '%PDF-'];

interface TextFile {
  path: string;
  encoding?: string;
}

/** Servers name a charset by default, so it counts only for bytes that are not UTF-8. */
function statedEncoding(headers: Headers, path: string): string | undefined {
  const charset = /charset="?([\w-]+)/i.exec(headers.get('content-type') ?? '')?.[1];
  return charset && !/^utf-?8$/i.test(charset) && !lineChunks(path).every(isUtf8) ? charset : undefined;
}

/** Downloads a CSV file as it is, but for any secret that it echoes, and says where it is. */
export async function fetchText(
  config: ConnectorOf<'csv'>['config'],
  connection: Connection,
): Promise<TextFile> {
  const { dir, secrets, signal } = connection;
  const path = join(dir, 'reply.csv');
  const { request, headers, start } = await download(firstRequest(config, secrets), path, connection);
  const refuse = (what: string, hint?: string) =>
    new ProblemError({
      code: 'not-data',
      message: `${request.url.host} sent ${what} in place of CSV.`,
      hint,
    });
  if (statSync(path).size === 0) throw refuse('an empty reply');
  if (PACKED.some((mark) => start.startsWith(mark)))
    throw refuse('a compressed or binary file', 'Give the address of the plain CSV file.');
  if (config.hasHeader && /^\s*(\[\s*)?\{\s*"[^"]*"\s*:/.test(start)) {
    throw refuse('JSON', 'That may be an error message. If it is the data, choose the `json` connector.');
  }
  const encoding = statedEncoding(headers, path);
  if (secretsUsed(config).length === 0) return { path, encoding };

  // Read as Latin-1, every byte passes through unchanged. No secret spans two lines.
  const clean = join(dir, 'clean.csv');
  async function* redacted(chunks: AsyncIterable<string>) {
    let rest = '';
    for await (const chunk of chunks) {
      const end = chunk.lastIndexOf('\n') + 1;
      if (end > 0) yield secrets.redactData(rest + chunk.slice(0, end));
      rest = end > 0 ? chunk.slice(end) : rest + chunk;
    }
    yield secrets.redactData(rest);
  }
  await pipeline(createReadStream(path, 'latin1'), redacted, createWriteStream(clean, 'latin1'), { signal });
  return { path: clean, encoding };
}

/** Without a header, each line that is not blank is a row. */
export function takeLines({ path, encoding }: TextFile, rows: RowFile): void {
  rows.declare('value', STRING);
  for (const line of splitLines(decode(readFileSync(path), encoding).text))
    if (line.trim()) rows.addValues([line]);
}
