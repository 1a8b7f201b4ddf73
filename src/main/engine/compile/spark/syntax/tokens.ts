import { LIMITS } from '../../../../../shared/limits.ts';
import { refuseAt } from '../refusal.ts';

export interface Token {
  kind: 'word' | 'quoted' | 'string' | 'number' | 'symbol' | 'end';
  /** Without quotes, and with escapes resolved. */
  text: string;
  at: number;
}

const ESCAPES: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  // These two keep their backslash, for LIKE.
  '%': '\\%',
  _: '\\_',
};

function unescape(body: string): string {
  return body.replaceAll(
    /\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[01][0-7]{2}|.)/gs,
    (_, code: string) => {
      if (code.length === 1) return ESCAPES[code] ?? code;
      return String.fromCodePoint(code.length === 3 ? parseInt(code, 8) : parseInt(code.slice(1), 16));
    },
  );
}

const RULES: [pattern: RegExp, kind: Token['kind'] | 'space', read?: (text: string) => string][] = [
  [/\s+|--[^\r\n]*|\/\*.*?\*\//sy, 'space'],
  [/[rR](?:'[^']*'|"[^"]*")/y, 'string', (text) => text.slice(2, -1)],
  [/'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"/sy, 'string', (text) => unescape(text.slice(1, -1))],
  [/(?:`[^`]*`)+/y, 'quoted', (text) => text.slice(1, -1).replaceAll('``', '`')],
  [/(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?(?:bd|[lsydf])?(?!\w)/iy, 'number'],
  [/[\p{L}\w]+/uy, 'word'],
  [/<=>|>>>|<<|>>|<>|!=|<=|>=|==|!<|!>|\|\||::|->|=>|[-+*/%=<>!~&|^()[\],.:;]/y, 'symbol'],
];

function tokenize(source: string): Token[] {
  const variable = /\$\{[^\s$}]+\}/.exec(source);
  if (variable)
    refuseAt(variable.index, `Spark would replace the variable ${variable[0]}, which is not supported`);
  const tokens: Token[] = [];
  for (let at = 0; at < source.length;) {
    const rule = RULES.find(([pattern]) => ((pattern.lastIndex = at), pattern.test(source)));
    if (!rule) {
      const char = String.fromCodePoint(source.codePointAt(at)!);
      refuseAt(
        at,
        `'"\``.includes(char) ? `The quote ${char} is never closed` : `Unexpected character "${char}"`,
      );
    }
    const [pattern, kind, read = String] = rule;
    if (kind !== 'space') tokens.push({ kind, text: read(source.slice(at, pattern.lastIndex)), at });
    at = pattern.lastIndex;
  }
  return [...tokens, { kind: 'end', text: '', at: source.length }];
}

export function checkDepth(depth: number, at: number): void {
  if (depth > LIMITS.expressionDepth) {
    refuseAt(
      at,
      `The expression nests deeper than the limit of ${LIMITS.expressionDepth}`,
      'Split it over several steps.',
    );
  }
}

/** A cursor over an expression's tokens. Keywords are asked for in lower case, and match in any. */
export class Tokens {
  readonly #tokens: Token[];
  #index = 0;
  #depth = 0;

  constructor(source: string) {
    this.#tokens = tokenize(source);
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#index + ahead] ?? this.#tokens.at(-1)!;
  }

  next(): Token {
    const token = this.peek();
    this.#index++;
    return token;
  }

  /** The keyword or symbol that stands `ahead` tokens on; empty for any other token. */
  keyword(ahead = 0): string {
    const { kind, text } = this.peek(ahead);
    return kind === 'word' || kind === 'symbol' ? text.toLowerCase() : '';
  }

  /** Takes all of these, in this order, or nothing. */
  take(...keywords: string[]): boolean {
    const found = keywords.every((keyword, ahead) => this.keyword(ahead) === keyword);
    if (found) this.#index += keywords.length;
    return found;
  }

  takeOneOf<K extends string>(...keywords: K[]): K | undefined {
    return keywords.find((keyword) => this.take(keyword));
  }

  expect(keyword: string): void {
    if (!this.take(keyword)) this.unexpected(`"${keyword.toUpperCase()}"`);
  }

  expectEnd(): void {
    if (this.keyword() === ';') refuseAt(this.peek().at, 'Only one expression is allowed, so ";" is not');
    if (this.peek().kind !== 'end') this.unexpected('the end');
  }

  /** Takes one `>`, though the ends of nested types were read as a shift. */
  closeAngle(): void {
    if (this.keyword().startsWith('>>')) this.peek().text = this.keyword().slice(1);
    else this.expect('>');
  }

  name(): string {
    if (!['word', 'quoted'].includes(this.peek().kind)) this.unexpected('a name');
    return this.next().text;
  }

  wholeNumber(): number {
    if (this.peek().kind !== 'number' || !/^\d+$/.test(this.peek().text)) this.unexpected('a whole number');
    return Number(this.next().text);
  }

  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(',')) items.push(item());
    return items;
  }

  nested<T>(work: () => T): T {
    checkDepth(++this.#depth, this.peek().at);
    const result = work();
    this.#depth--;
    return result;
  }

  unexpected(wanted: string): never {
    const { kind, text, at } = this.peek();
    refuseAt(at, `Expected ${wanted}, but found ${kind === 'end' ? 'the end' : `"${text.slice(0, 40)}"`}`);
  }
}
