import { isUtf8 } from 'node:buffer';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import { ProblemError } from '../../../../shared/problem.ts';

const SAMPLE_BYTES = 4096;
const LEAD_BYTES = 64;

/** Detection is slow, so it gets the stretch in which the bytes past ASCII begin. */
function encodingSample(bytes: Uint8Array): Uint8Array {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - LEAD_BYTES);
  return bytes.subarray(start, start + SAMPLE_BYTES);
}

/** The text of a file, without its byte order mark, and the encoding that it was read in. */
export function decode(bytes: Uint8Array, given?: string): { text: string; encoding: string } {
  const encoding = (
    given ??
    (isUtf8(bytes) ? null : chardet.detect(encodingSample(bytes))) ??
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
