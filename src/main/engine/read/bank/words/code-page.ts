import { decode } from '../../text/decode.ts';
import { count } from '../tally.ts';
import { languageOf } from './header-roles.ts';

const SAMPLE_BYTES = 16_384;

/**
 * The code page of the header's language, if it gives more of that language's letters than the detected one. A
 * short statement is mostly numbers, and has too few accents to be told by their frequency.
 */
export function usualCodePage(
  bytes: Uint8Array,
  detected: string,
  headers: string[] = [],
): string | undefined {
  const language = detected.startsWith('utf') ? undefined : languageOf(headers);
  if (!language?.code_page) return undefined;
  const letters = new Set(
    JSON.stringify(language)
      .toLowerCase()
      .match(/\P{ASCII}/gu),
  );
  // In a double-byte encoding, the byte after a high one may belong to it.
  const accented = new Set(
    Buffer.from(bytes.subarray(0, SAMPLE_BYTES))
      .toString('latin1')
      .match(/\P{ASCII}+./gu),
  );
  const sample = Buffer.from([...accented].join(' '), 'latin1');
  const fit = (encoding: string) =>
    count(decode(sample, encoding).text.toLowerCase(), (letter) => letters.has(letter));
  return fit(language.code_page) > fit(detected) ? language.code_page : undefined;
}
