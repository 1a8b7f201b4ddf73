import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { ProblemError } from '../../../../shared/problem.ts';

const SAMPLE_BYTES = 3072;

/** Detection is slow, and only the lines with bytes beyond ASCII tell code pages apart. Wide encodings have no such lines. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  const head = bytes.subarray(0, SAMPLE_BYTES);
  if (bytes.length <= SAMPLE_BYTES || head.includes(0)) return head;
  const isBreak = (at: number) => bytes[at] === 10 || bytes[at] === 13;
  const lines: Uint8Array[] = [];
  for (let at = 0, size = 0; at < bytes.length && size < SAMPLE_BYTES; at++) {
    if (bytes[at]! < 128) continue;
    let start = at;
    while (start > 0 && !isBreak(start - 1)) start--;
    while (at < bytes.length && !isBreak(at)) at++;
    lines.push(bytes.subarray(start, at + 1));
    size += at + 1 - start;
  }
  return Buffer.concat(lines);
}

/** The text of a file, without its byte order mark, and the encoding that it was read in. */
export function decode(bytes: Uint8Array, given?: string): { text: string; encoding: string } {
  const encoding = (
    given ??
    (isUtf8(bytes) ? null : chardet.detect(sampleOf(bytes))) ??
    'utf-8'
  ).toLowerCase();
  const known: boolean = iconv.encodingExists(encoding);
  if (!known) {
    throw new ProblemError({
      code: 'encoding',
      message: `Tarn cannot read text in the encoding ${encoding}.`,
      hint: 'Save the file as UTF-8, or set `encoding` to a name such as `windows-1252`.',
    });
  }
  return { text: iconv.decode(bytes, encoding), encoding };
}
