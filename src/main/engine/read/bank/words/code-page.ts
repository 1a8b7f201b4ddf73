import iconv from 'iconv-lite';
import { decode } from '../../text/decode.ts';
import { count } from '../tally.ts';
import { languageOf } from './header-roles.ts';
import { type Language, LANGUAGES } from './vocabulary.ts';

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
  const language = detected.startsWith('utf') ? undefined : writtenLanguage(headers, detected);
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

/** In the wrong code page, a header in another script has no word left to know its language by. */
function writtenLanguage(headers: string[], detected: string): Language | undefined {
  const asDetected = languageOf(headers);
  if (asDetected?.code_page || !/\P{ASCII}/u.test(headers.join())) return asDetected;
  const written = headers.map((header) => iconv.encode(header, detected));
  return LANGUAGES.find(
    (language) =>
      language.code_page &&
      languageOf(written.map((bytes) => decode(bytes, language.code_page).text)) === language,
  );
}
