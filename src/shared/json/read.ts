import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';

/** Reads JSON as people type it, with comments and trailing commas. Throws a `SyntaxError` for any other text. */
export function readJsonc(text: string): unknown {
  try {
    // Most texts are plain JSON, and the built-in parser is many times faster.
    return JSON.parse(text);
  } catch (error) {
    const slips: ParseError[] = [];
    const tree = parseTree(text, slips, { allowTrailingComma: true });
    if (!tree || slips.length > 0) throw error;
    return getNodeValue(tree);
  }
}
