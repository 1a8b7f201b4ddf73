export interface Span {
  from: number;
  to: number;
}

/** A formula that cannot be read, with the characters at fault. */
export class FormulaError extends Error {
  readonly span: Span;

  constructor(message: string, { from, to }: Span) {
    super(message);
    this.span = { from, to };
  }
}

const WORD = /[\p{L}_][\p{L}\p{M}\p{N}_]*/u;

/** Sticky, so that each matches only at the place where it is tried. */
export const TOKEN_PATTERNS = {
  number: /(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?/iy,
  word: new RegExp(WORD, 'uy'),
  column: /\[(?:[^\]]|\]\])*\](?!\])/y,
  text: /"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*'(?!')/y,
  symbol: /[<>!=]=|<>|[-+*/=<>(),]/y,
};

export interface Token extends Span {
  type: keyof typeof TOKEN_PATTERNS | 'end';
  text: string;
}

const UNCLOSED: Record<string, string> = {
  '"': 'This text needs a closing ".',
  "'": "This text needs a closing '.",
  '[': 'This column name needs a closing ].',
};

export const isWord = (text: string) => WORD.exec(text)?.[0] === text;

function tokenAt(formula: string, from: number): Token {
  for (const [type, pattern] of Object.entries(TOKEN_PATTERNS)) {
    pattern.lastIndex = from;
    const text = pattern.exec(formula)?.[0];
    if (text) return { type: type as Token['type'], text, from, to: from + text.length };
  }
  const [character = ''] = formula.slice(from, from + 2);
  const unclosed = UNCLOSED[character];
  if (unclosed) throw new FormulaError(unclosed, { from, to: formula.length });
  throw new FormulaError(
    `${character} has no meaning here. Write text in "quotes" and a column in [brackets].`,
    {
      from,
      to: from + character.length,
    },
  );
}

export function tokenize(formula: string): Token[] {
  const tokens: Token[] = [];
  for (let at = 0; at < formula.length;) {
    if (/\s/.test(formula.charAt(at))) {
      at++;
      continue;
    }
    const token = tokenAt(formula, at);
    tokens.push(token);
    at = token.to;
  }
  return tokens;
}
