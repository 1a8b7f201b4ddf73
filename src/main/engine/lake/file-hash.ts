import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { pace } from '../run/pace.ts';

/** Shared, since each piece is hashed before anything else can run. A fresh one for each file costs more than the hash. */
const piece = Buffer.allocUnsafe(2 ** 18);

export async function hashFile(
  path: string,
  algorithm: 'sha256' | 'md5' = 'sha256',
  signal?: AbortSignal,
): Promise<string> {
  const hash = createHash(algorithm);
  const file = openSync(path, 'r');
  try {
    for (let size; (size = readSync(file, piece)) > 0; await pace(signal))
      hash.update(piece.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest('hex');
}
