import { createReadStream } from 'node:fs';

/**
 * The line on which a record of a UTF-8 file starts, by its number from 1. With no number, the line of the first
 * record that is not JSON. DuckDB knows neither, and this is slow, so it is only for files that are held back.
 */
export async function recordLine(
  path: string,
  isArray: boolean,
  record?: number,
): Promise<number | undefined> {
  const { JSONParser, TokenType } = await import('@streamparser/json');
  const parser = new JSONParser({ separator: '', paths: [], keepStack: false });
  const level = Number(isArray);
  let [line, depth, records, start] = [1, 0, 0, 1];
  parser.onValue = () => {};
  parser.onToken = ({ token }) => {
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    else if (depth === level && token !== TokenType.COMMA) [records, start] = [records + 1, line];
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
  };
  try {
    for await (const chunk of createReadStream(path, 'utf8') as AsyncIterable<string>) {
      for (const piece of chunk.split(/(?<=\n)/)) {
        parser.write(piece);
        if (record && records >= record) return start;
        if (piece.endsWith('\n')) line++;
      }
    }
    parser.end();
    return undefined;
  } catch {
    return depth > level ? start : line;
  }
}
