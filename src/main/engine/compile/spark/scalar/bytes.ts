import { createHash } from 'node:crypto';
import { crc32 as checksum } from 'node:zlib';

export const fromHex = (hex: string) => Buffer.from(hex, 'hex');

/** `strict` gives undefined for bytes that the charset has no text for. */
export function decodeBytes(hex: string, charset: string, strict = ''): string | undefined {
  const bytes = fromHex(hex);
  if (charset === 'iso-8859-1') return bytes.toString('latin1');
  if (charset === 'us-ascii') return bytes.every((byte) => byte < 128) ? bytes.toString() : undefined;
  const label = charset !== 'utf-16' ? charset : /^fffe/i.test(hex) ? 'utf-16le' : 'utf-16be';
  try {
    return new TextDecoder(label, { fatal: strict !== '', ignoreBOM: charset !== 'utf-16' }).decode(bytes);
  } catch {
    return undefined;
  }
}

export function encodeText(text: string, charset: string): string | undefined {
  if (charset.startsWith('utf-16')) {
    const bytes = Buffer.from(charset === 'utf-16' && text ? `\ufeff${text}` : text, 'utf16le');
    return (charset === 'utf-16le' ? bytes : bytes.swap16()).toString('hex');
  }
  const hex = Buffer.from(text, charset === 'utf-8' ? 'utf8' : 'latin1').toString('hex');
  return decodeBytes(hex, charset) === text ? hex : undefined;
}

/** As a MIME decoder, it passes over what is not of the alphabet. */
export function fromBase64(text: string): string | undefined {
  const [, digits, padding] = /^([^=]*)(=*)$/.exec(text.replaceAll(/[^A-Za-z\d+/=]/g, '')) ?? [];
  if (digits === undefined || digits.length % 4 === 1) return undefined;
  const wanted = (4 - (digits.length % 4)) % 4;
  return padding && (wanted === 0 || padding.length < wanted)
    ? undefined
    : Buffer.from(digits, 'base64').toString('hex');
}

export function sha2(hex: string, bits: string): string | undefined {
  if (!['0', '224', '256', '384', '512'].includes(bits)) return undefined;
  return createHash(`sha${Number(bits) || 256}`)
    .update(fromHex(hex))
    .digest('hex');
}

export const crc32 = (hex: string) => String(checksum(fromHex(hex)));
