const MEBIBYTE = 1024 * 1024;

/** Input past these is refused with the problem code `limit`. docs/guarantees.md lists them for users. */
export const LIMITS = {
  lineBytes: 2 * MEBIBYTE,
  columns: 4096,
  configBytes: 8 * MEBIBYTE,
  expressionDepth: 100,
  partitions: 10_000,
  unpackedXlsxBytes: 256 * MEBIBYTE,
  fetchBytes: 2048 * MEBIBYTE,
  fetchPages: 10_000,
  fetchMinutes: 60,
} as const;
