import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import iconv from 'iconv-lite';
import { ProblemError } from '../../../shared/problem.ts';
import { isMissing } from '../lake/json-file.ts';
import { resolveInside } from '../lake/paths.ts';
import { decode } from './text/decode.ts';

const SAMPLE_BYTES = 65_536;
const LONGEST_SHOWN = 10_000;

/** Up to `count` lines of a file of the lake, starting at line `from`, which counts from 1. */
export async function readLines(lake: string, file: string, from: number, count: number): Promise<string[]> {
  const path = resolveInside(lake, file);
  await using handle = await open(path).catch((error: unknown) => {
    throw isMissing(error)
      ? new ProblemError({ code: 'not-found', message: 'The file is no longer there.', file })
      : error;
  });
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(SAMPLE_BYTES));
  const sample = buffer.subarray(0, bytesRead < SAMPLE_BYTES ? bytesRead : buffer.lastIndexOf('\n') + 1);
  const stream = createReadStream(path);
  const lines: string[] = [];
  let number = 0;
  for await (const line of createInterface({
    input: stream.pipe(iconv.decodeStream(decode(sample).encoding)),
    crlfDelay: Infinity,
  })) {
    if (++number >= from && lines.push(line.slice(0, LONGEST_SHOWN)) >= count) break;
  }
  stream.destroy();
  return lines;
}
