import { decode, encode } from '@msgpack/msgpack';

/** Calls cross HTTP as MessagePack, which carries bytes and big integers as Electron's IPC does. */
export const toWire = (value: unknown) =>
  encode(value, { ignoreUndefined: true, useBigInt64: true, maxDepth: 1000 });

export const fromWire = (bytes: ArrayBuffer | Uint8Array) => decode(bytes, { useBigInt64: true });
