import duckdb from '@duckdb/node-bindings';

/** DuckDB keeps a string in 16 bytes: its length, then up to 12 bytes of it, or else a prefix and a pointer. */
const ENTRY_BYTES = 16;
const LONGEST_INLINE = 12;
/** Strings that follow each other in memory are at most this far apart, for alignment. */
const WIDEST_GAP = 7;

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * Visits the bytes of each string of a vector that has no nulls. A call into the addon for each string would cost
 * more than the lookup itself, so strings that lie side by side are fetched together.
 */
export function forEachString(
  vector: duckdb.Vector,
  count: number,
  visit: (bytes: Buffer, start: number, end: number, row: number) => void,
): void {
  const entries = asBuffer(duckdb.vector_get_data(vector, count * ENTRY_BYTES));
  const words = new Uint32Array(entries.buffer, entries.byteOffset, count * 4);
  const addressOf = (row: number) => words[row * 4 + 3]! * 2 ** 32 + words[row * 4 + 2]!;
  let block = entries;
  let blockStart = 0;
  let blockEnd = 0;

  for (let row = 0; row < count; row++) {
    const length = words[row * 4]!;
    if (length <= LONGEST_INLINE) {
      visit(entries, row * ENTRY_BYTES + 4, row * ENTRY_BYTES + 4 + length, row);
      continue;
    }
    const address = addressOf(row);
    if (address < blockStart || address + length > blockEnd) {
      blockStart = address;
      blockEnd = address + length;
      for (let later = row + 1; later < count; later++) {
        if (words[later * 4]! <= LONGEST_INLINE) continue;
        const gap = addressOf(later) - blockEnd;
        if (gap < 0 || gap > WIDEST_GAP) break;
        blockEnd += gap + words[later * 4]!;
      }
      const pointerAt = entries.byteOffset + row * ENTRY_BYTES + 8;
      block = asBuffer(
        duckdb.get_data_from_pointer(entries.buffer as ArrayBuffer, pointerAt, blockEnd - blockStart),
      );
    }
    visit(block, address - blockStart, address - blockStart + length, row);
  }
}
