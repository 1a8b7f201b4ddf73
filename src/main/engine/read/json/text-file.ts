import { createReadStream, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import iconv from 'iconv-lite';
import { ProblemError } from '../../../../shared/problem.ts';
import type { RunContext } from '../../run/run-context.ts';
import { workFile } from '../csv/utf8-file.ts';
import type { RawFile } from '../list-files.ts';

const BYTE_ORDER_MARKS = { efbbbf: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

/** JSON is UTF-8 with no mark, but Windows tools write otherwise; such a file is read from a converted copy. */
export async function plainUtf8(
  { absolutePath, options, size }: RawFile,
  run: RunContext,
): Promise<{ utf8Path: string; isArray: boolean }> {
  await using file = await open(absolutePath);
  const { buffer } = await file.read(Buffer.alloc(256));
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([mark]) =>
    buffer.toString('hex').startsWith(mark),
  )?.[1];
  const encoding = options.encoding ?? marked;
  const start = iconv.decode(buffer.subarray(0, size), encoding ?? 'utf-8').trimStart();
  // JSON Lines may have no records, but a document with none is `[]`.
  if (start === '' && size <= buffer.length && /\.json$/i.test(absolutePath)) {
    throw new ProblemError({
      code: 'empty-file',
      message: 'The file is empty.',
      hint: 'Export it again, or skip it.',
    });
  }
  const isArray = start.startsWith('[');
  if (!encoding) return { utf8Path: absolutePath, isArray };
  const utf8Path = workFile(run);
  await pipeline(createReadStream(absolutePath), iconv.decodeStream(encoding), createWriteStream(utf8Path));
  return { utf8Path, isArray };
}
