import { fromHex } from './bytes.ts';
import { readDouble } from './number-text.ts';

const rotate32 = (value: number, by: number) => (value << by) | (value >>> (32 - by));

/** Spark's Murmur3 mixes each byte of the tail as a word of its own, unlike the published one. */
function murmur3(bytes: Buffer, seed: bigint): bigint {
  let hash = Number(seed);
  for (let at = 0; at < bytes.length;) {
    const size = at + 4 <= bytes.length ? 4 : 1;
    const word = Math.imul(rotate32(Math.imul(bytes.readIntLE(at, size), 0xcc9e2d51), 15), 0x1b873593);
    hash = (Math.imul(rotate32(hash ^ word, 13), 5) + 0xe6546b64) | 0;
    at += size;
  }
  hash ^= bytes.length;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return BigInt(hash ^ (hash >>> 16));
}

const [P1, P2, P3, P4, P5] = [
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
] as const;
const wrap = (value: bigint) => BigInt.asUintN(64, value);
const rotate64 = (value: bigint, by: bigint) => wrap(value << by) | (wrap(value) >> (64n - by));
const round = (lane: bigint, word: bigint) => wrap(rotate64(lane + word * P2, 31n) * P1);

function xxhash64(bytes: Buffer, seed: bigint): bigint {
  let at = 0;
  const word = () => bytes.readBigUInt64LE((at += 8) - 8);
  let hash = seed + P5;
  if (bytes.length >= 32) {
    let lanes = [seed + P1 + P2, seed + P2, seed, seed - P1];
    while (at + 32 <= bytes.length) lanes = lanes.map((lane) => round(lane, word()));
    hash = [1n, 7n, 12n, 18n].reduce((sum, by, index) => sum + rotate64(lanes[index]!, by), 0n);
    for (const lane of lanes) hash = (hash ^ round(0n, lane)) * P1 + P4;
  }
  hash += BigInt(bytes.length);
  while (at + 8 <= bytes.length) hash = rotate64(hash ^ round(0n, word()), 27n) * P1 + P4;
  if (at + 4 <= bytes.length)
    hash = rotate64(hash ^ (BigInt(bytes.readUInt32LE((at += 4) - 4)) * P1), 23n) * P2 + P3;
  for (const byte of bytes.subarray(at)) hash = rotate64(hash ^ (BigInt(byte) * P5), 11n) * P1;
  hash = wrap((hash ^ (wrap(hash) >> 33n)) * P2);
  hash = wrap((hash ^ (hash >> 29n)) * P3);
  return BigInt.asIntN(64, hash ^ (hash >> 32n));
}

/** Two's complement, most significant byte first, in as few bytes as hold it. */
function bigIntegerBytes(value: bigint): Buffer {
  let size = 1;
  while (BigInt.asIntN(size * 8, value) !== value) size++;
  return fromHex(
    BigInt.asUintN(size * 8, value)
      .toString(16)
      .padStart(size * 2, '0'),
  );
}

function bytesOf(item: string): Buffer {
  const [form, value] = [item[0], item.slice(1)];
  if (form === 'b') return fromHex(value);
  if (form === 'w') return bigIntegerBytes(BigInt(value));
  const bytes = Buffer.alloc(form === 'i' || form === 'f' ? 4 : 8);
  if (form === 'i') bytes.writeInt32LE(Number(value));
  else if (form === 'l') bytes.writeBigInt64LE(BigInt(value));
  else if (form === 'f') bytes.writeFloatLE(readDouble(value) + 0);
  else bytes.writeDoubleLE(readDouble(value) + 0);
  return bytes;
}

/** `items` are values with spaces between them, each led by a letter for its form. Each one's hash seeds the next. */
export function sparkHash(algorithm: string, items: string): string {
  const hash = algorithm === 'xxhash64' ? xxhash64 : murmur3;
  return String(
    items
      .split(' ')
      .filter(Boolean)
      .reduce((seed, item) => hash(bytesOf(item), seed), 42n),
  );
}
