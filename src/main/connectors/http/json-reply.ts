import { createReadStream } from 'node:fs';
import { Tokenizer, TokenParser } from '@streamparser/json';
import { valueAt } from '../../../shared/json/value.ts';
import { suggest } from '../../../shared/nearest.ts';
import { jsonPointer, ProblemError } from '../../../shared/problem.ts';
import { isRecord, type RowFile } from '../row-file.ts';

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    const number = Number(text);
    // The parser only stores what it is given, so a number can stay as it was written.
    return String(number) === text ? number : (JSON.rawJSON(text) as unknown as number);
  }
}

/** `data.results`, also when written as `$.data.results` or with `[0]`. */
export const pathKeys = (path?: string | null) =>
  (path ?? '')
    .trim()
    .replace(/^\$(?=$|[.[])|\[\*?\]$/g, '')
    .split(/[.[\]]/)
    .filter((key) => key !== '');

export const valueUnder = (root: unknown, keys: readonly string[]) => valueAt(root, jsonPointer(...keys));

/**
 * Moves the rows of a saved JSON or JSON Lines reply to `rows` one by one, and gives the rest of the document.
 * `check` sees that rest first, to fail with a better reason than a missing path.
 */
export async function takeRows(
  path: string,
  keys: readonly string[],
  rows: RowFile,
  signal: AbortSignal,
  check?: (document: unknown) => void,
): Promise<unknown> {
  const tokenizer = new ExactTokenizer({ separator: '' });
  const parser = new TokenParser({ separator: '' });
  let document: unknown;
  tokenizer.onToken = (token) => parser.write(token);
  tokenizer.onEnd = () => parser.end();
  parser.onValue = ({ value, parent, stack }) => {
    if (stack.length === 0) {
      document = value;
      check?.(document);
      const found = rowsOf(document, keys);
      if (!Array.isArray(found)) rows.addJson(found);
    } else if (
      stack.length === keys.length + 1 &&
      Array.isArray(parent) &&
      keys.every((key, depth) => String(stack[depth + 1]!.key) === key)
    ) {
      rows.addJson(parent.pop());
    }
  };
  const parse = (step: () => void) => {
    try {
      step();
    } catch (error) {
      throw error instanceof ProblemError || 'syscall' in (error as Error) ? error : notJson(error as Error);
    }
  };
  for await (const chunk of createReadStream(path, { signal })) parse(() => tokenizer.write(chunk as Buffer));
  parse(() => tokenizer.end());
  if (document === undefined) throw new ProblemError({ code: 'not-data', message: 'The reply is empty.' });
  return document;
}

function notJson({ message }: Error): ProblemError {
  const cutShort = message.includes('not all the data');
  return new ProblemError({
    code: 'not-data',
    message: cutShort
      ? 'The reply ends in the middle of its JSON, as when a connection is cut.'
      : `The reply is not valid JSON: ${message.replace(/ in state.*/, '')}.`,
  });
}

function rowsOf(document: unknown, keys: readonly string[]): unknown {
  const found = valueUnder(document, keys);
  if (Array.isArray(found) || isRecord(found)) return found;
  const missing = keys.findIndex((_, depth) => valueUnder(document, keys.slice(0, depth + 1)) === undefined);
  if (missing === -1) {
    const subject = keys.length > 0 ? `What the jsonPath "${keys.join('.')}" leads to` : 'The reply';
    throw new ProblemError({ code: 'json-path', message: `${subject} is neither a list nor an object.` });
  }
  const parent = valueUnder(document, keys.slice(0, missing));
  throw new ProblemError({
    code: 'json-path',
    message: `The reply has nothing at the jsonPath "${keys.join('.')}".`,
    hint: Array.isArray(parent)
      ? `The list of rows is at "${keys.slice(0, missing).join('.')}".`
      : suggest(keys[missing]!, isRecord(parent) ? Object.keys(parent) : []),
  });
}
