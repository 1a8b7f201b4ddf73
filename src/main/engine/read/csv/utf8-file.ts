import { isUtf8 } from 'node:buffer';
import { randomUUID } from 'node:crypto';
import { closeSync, createReadStream, createWriteStream, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LIMITS } from '../../../../shared/limits.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { pace } from '../../run/pace.ts';
import type { RunContext } from '../../run/run-context.ts';

const LF = 0x0a;
const CR = 0x0d;
const SAMPLE_BYTES = 65_536;
const spare: Buffer[] = [];

/** A file in pieces that end at line ends. A piece is valid only until the next is asked for. */
export function* lineChunks(path: string): Generator<Buffer> {
  const buffer = spare.pop() ?? Buffer.allocUnsafe(LIMITS.lineBytes);
  const file = openSync(path, 'r');
  try {
    for (let position = 0, size; (size = readSync(file, buffer, 0, buffer.length, position)) > 0;) {
      const whole = size < buffer.length;
      const end = whole ? size : buffer.lastIndexOf(LF) + 1 || buffer.lastIndexOf(CR, -2) + 1;
      if (end === 0) {
        throw new ProblemError({
          code: 'limit',
          message: `A line is longer than ${LIMITS.lineBytes / 2 ** 20} MiB, which is the most that Tarn reads.`,
          hint: 'Check that the file is a table in plain text.',
        });
      }
      yield buffer.subarray(0, end);
      if (whole) return;
      position += end;
    }
  } finally {
    closeSync(file);
    spare.push(buffer);
  }
}

/** The same as text, in smaller pieces: what is made of a large one outlives the young heap, which doubles the time. */
export function* textPieces(path: string): Generator<string> {
  for (const chunk of lineChunks(path)) {
    for (let start = 0, end; start < chunk.length; start = end) {
      end = chunk.indexOf(LF, start + SAMPLE_BYTES) + 1 || chunk.length;
      yield chunk.toString('utf8', start, end);
    }
  }
}

/** Searching a string costs half of what searching a buffer does, for each line. `endings` notes each one's last byte. */
function countLineEnds(bytes: Buffer, endings = new Uint8Array(256)): number {
  let count = 0;
  for (let start = 0; start < bytes.length; start += SAMPLE_BYTES) {
    const text = bytes.toString('latin1', start, start + SAMPLE_BYTES);
    for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) {
      const before = bytes[start + at - 1] ?? LF;
      endings[before === CR ? (bytes[start + at - 2] ?? LF) : before] = 1;
      count++;
    }
  }
  return count;
}

/** A file's text as UTF-8 on disk: the file itself, or a converted copy. */
export interface Utf8File {
  path: string;
  /** Up to the last one that is not empty. */
  lines: number;
  /** Its first lines. */
  head: string;
  /** Its last line that is not empty. */
  last: string;
  /** Is 1 at each byte that a line ends in. */
  lineEndings: Uint8Array;
}

/** Counts a UTF-8 file's lines; of any other, gives the first piece that is not UTF-8. */
async function survey(
  path: string,
  signal: AbortSignal,
  converted: boolean,
): Promise<Utf8File | { sample: Buffer }> {
  let head: string | undefined;
  let lineEnds = 0;
  let lines = 0;
  let last = '';
  const lineEndings = new Uint8Array(256);
  for (const chunk of lineChunks(path)) {
    if (!isUtf8(chunk)) return { sample: Buffer.from(chunk) };
    const lost = converted ? chunk.indexOf('\uFFFD') : -1;
    if (lost !== -1) {
      throw new ProblemError({
        code: 'encoding',
        message: "This line has bytes that are not text in the file's encoding.",
        hint: 'Save the file as UTF-8, or set its `encoding`.',
        line: lineEnds + countLineEnds(chunk.subarray(0, lost)) + 1,
      });
    }
    head ??= chunk
      .toString('utf8', 0, chunk.indexOf(LF, SAMPLE_BYTES) + 1 || chunk.length)
      .replace(/^\uFEFF/, '');
    const end = chunk.findLastIndex((byte) => byte !== LF && byte !== CR) + 1;
    lineEnds += countLineEnds(chunk.subarray(0, end), lineEndings);
    lineEndings[chunk[end - 1] ?? LF] = 1;
    if (end > 0)
      [lines, last] = [lineEnds + 1, chunk.toString('utf8', chunk.lastIndexOf(LF, end - 1) + 1, end)];
    lineEnds += countLineEnds(chunk.subarray(end));
    await pace(signal);
  }
  return { path, lines, head: head ?? '', last, lineEndings };
}

export const workFile = (run: RunContext) => join(run.workDir(), randomUUID());

export async function asUtf8(path: string, given: string | undefined, run: RunContext): Promise<Utf8File> {
  const direct =
    given && !/^utf-?8$/i.test(given) ? { sample: Buffer.alloc(0) } : await survey(path, run.signal, false);
  if ('lines' in direct) return direct;

  const [{ decode }, { default: iconv }] = await Promise.all([
    import('../text/decode.ts'),
    import('iconv-lite'),
  ]);
  const { encoding } = decode(direct.sample, given);
  const copy = workFile(run);
  // A sample cannot tell Latin-1 from the Windows code page that extends it.
  const decoder = iconv.decodeStream(encoding === 'iso-8859-1' ? 'windows-1252' : encoding);
  await pipeline(createReadStream(path), decoder, createWriteStream(copy), { signal: run.signal });
  return (await survey(copy, run.signal, true)) as Utf8File;
}
