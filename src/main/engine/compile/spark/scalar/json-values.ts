import { javaDouble } from './number-text.ts';

/** JSON with its numbers as written, and its keys in order and perhaps repeated; `JSON.parse` keeps neither. */
export type Json =
  | { kind: 'string' | 'number' | 'word'; text: string }
  | { kind: 'array'; items: Json[] }
  | { kind: 'object'; entries: [string, Json][] };

const TOKEN =
  /[ \t\r\n]*(?:("[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*')|(-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])|(true|false|null)\b|([[\]{}:,]))/sy;
const DEEPEST = 1000;

function unquote(token: string): string {
  const body = token.slice(1, -1);
  if (!body.includes('\\')) return body;
  const respelled = body.replaceAll(/\\.|["\p{Cc}]/gsu, (part) =>
    part === "\\'" ? "'" : part.length > 1 ? part : JSON.stringify(part).slice(1, -1),
  );
  return JSON.parse(`"${respelled}"`) as string;
}

/** Reads the first value as Spark does: single quotes are allowed, and what follows it is ignored. */
export function readJson(text: string): Json | undefined {
  const malformed = (): never => {
    throw new SyntaxError('Malformed JSON');
  };
  const next = () => TOKEN.exec(text) ?? malformed();
  const members = <T>(close: string, read: (token: RegExpExecArray) => T): T[] => {
    const found: T[] = [];
    for (let token = next(); token[4] !== close; token = next()) {
      if (found.length > 0) token = token[4] === ',' ? next() : malformed();
      found.push(read(token));
    }
    return found;
  };
  const value = ([, string, number, word, mark]: RegExpExecArray, depth: number): Json => {
    if (string) return { kind: 'string', text: unquote(string) };
    if (!mark) return { kind: number ? 'number' : 'word', text: number ?? word! };
    if (depth > DEEPEST || !'[{'.includes(mark)) malformed();
    if (mark === '[') return { kind: 'array', items: members(']', (token) => value(token, depth + 1)) };
    const entry = ([, key]: RegExpExecArray): [string, Json] =>
      key && next()[4] === ':' ? [unquote(key), value(next(), depth + 1)] : malformed();
    return { kind: 'object', entries: members('}', entry) };
  };
  try {
    TOKEN.lastIndex = 0;
    return value(next(), 0);
  } catch {
    return undefined;
  }
}

export const isJsonNull = (value: Json) => value.kind === 'word' && value.text === 'null';

export const quoteJson = (text: string) =>
  JSON.stringify(text).replaceAll(/\\(?:u(00..)|.)/g, (all, code?: string) =>
    code ? `\\u${code.toUpperCase()}` : all,
  );

export function writeJson(value: Json): string {
  switch (value.kind) {
    case 'array':
      return `[${value.items.map(writeJson).join(',')}]`;
    case 'object':
      return `{${value.entries.map(([key, item]) => `${quoteJson(key)}:${writeJson(item)}`).join(',')}}`;
    case 'number':
      return /[.e]/i.test(value.text) ? javaDouble(Number(value.text)) : String(BigInt(value.text));
    default:
      return value.kind === 'string' ? quoteJson(value.text) : value.text;
  }
}
