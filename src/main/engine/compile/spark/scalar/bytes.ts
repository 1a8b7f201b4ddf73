export const fromHex = (hex: string) => Buffer.from(hex, 'hex');

export const decodeBytes = (hex: string, charset: string) => fromHex(hex).toString(charset as BufferEncoding);
