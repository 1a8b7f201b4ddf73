import { BINARY_KINDS, type ExprNode } from '../../../../shared/config/node.ts';
import { LIMITS } from '../../../../shared/limits.ts';
import { applyFunction, type Argument, findFunction } from './call.ts';
import { KEYWORDS, OPERATORS, PRECEDENCE } from './grammar.ts';
import { FormulaError, type Span, type Token, tokenize } from './tokens.ts';

export interface ParsedFormula {
  node: ExprNode;
  /** Where each node of the tree is written. */
  spans: Map<unknown, Span>;
}

/** Each level of a tree may add its own pair of brackets. */
const MAX_NESTING = 2 * LIMITS.expressionDepth;

function readText(token: Token): string {
  if (token.text.startsWith("'")) return token.text.slice(1, -1).replaceAll("''", "'");
  try {
    return JSON.parse(token.text.replaceAll('\t', '\\t')) as string;
  } catch {
    throw new FormulaError("In double quotes a backslash is written \\\\. Or use 'single quotes'.", token);
  }
}

function readNumber(token: Token): number {
  const value = Number(token.text);
  const digits = (text: string) => text.replace(/e.*|\./gi, '').replace(/^0+|0+$/g, '');
  if (digits(String(value)) === digits(token.text)) return value;
  throw new FormulaError(
    `A number cannot hold this value exactly. Write cast("${token.text}", "decimal").`,
    token,
  );
}

class Parser {
  readonly spans = new Map<unknown, Span>();
  readonly #tokens: Token[];
  readonly #end: Token;
  #at = 0;
  #nesting = 0;

  constructor(formula: string) {
    this.#tokens = tokenize(formula);
    const to = formula.trimEnd().length;
    this.#end = { type: 'end', text: '', from: Math.max(0, to - 1), to };
  }

  whole(): ExprNode {
    const node = this.#expression(PRECEDENCE.or);
    const extra = this.#next;
    if (extra.type === 'end') return node;
    const hint = extra.type === 'word' ? ' A column name with spaces goes in [brackets].' : '';
    throw new FormulaError(`${extra.text} is not expected here.${hint}`, extra);
  }

  get #next(): Token {
    return this.#tokens[this.#at] ?? this.#end;
  }

  #accept(text: string): boolean {
    const found = this.#next.text.toLowerCase() === text;
    if (found) this.#at++;
    return found;
  }

  #since(first: Token): Span {
    return { from: first.from, to: (this.#tokens[this.#at - 1] ?? first).to };
  }

  #placed(node: ExprNode, first: Token): ExprNode {
    this.spans.set(node, this.#since(first));
    return node;
  }

  #expression(least: number): ExprNode {
    const first = this.#next;
    if (++this.#nesting > MAX_NESTING) throw new FormulaError('This formula is nested too deeply.', first);
    let left =
      least <= PRECEDENCE.not && this.#accept('not')
        ? this.#placed({ kind: 'not', input: this.#expression(PRECEDENCE.not) }, first)
        : this.#placed(this.#operand(), first);
    for (let compared = false; ;) {
      const token = this.#next;
      const kind = BINARY_KINDS.find((each) => OPERATORS[each].spellings.includes(token.text.toLowerCase()));
      if (!kind || OPERATORS[kind].precedence < least) break;
      const { precedence } = OPERATORS[kind];
      if (compared && precedence === PRECEDENCE.comparison) {
        throw new FormulaError('Join two comparisons with "and".', token);
      }
      compared = precedence === PRECEDENCE.comparison;
      this.#at++;
      left = this.#placed({ kind, left, right: this.#expression(precedence + 1) }, first);
    }
    this.#nesting--;
    return left;
  }

  #operand(): ExprNode {
    const token = this.#next;
    this.#at++;
    if (token.type === 'number') return { kind: 'num', value: readNumber(token) };
    if (token.type === 'text') return { kind: 'str', value: readText(token) };
    if (token.type === 'column') return { kind: 'col', name: token.text.slice(1, -1).replaceAll(']]', ']') };
    if (token.type === 'word') return this.#word(token);
    if (token.text === '-') return this.#negated();
    if (token.text !== '(') throw new FormulaError('A column, a value or a function is missing here.', token);
    const inner = this.#expression(PRECEDENCE.or);
    this.#close(token);
    return inner;
  }

  /** No node negates, so `-x` stands for `x * -1`. */
  #negated(): ExprNode {
    const left = this.#expression(PRECEDENCE.operand);
    if (left.kind === 'num') return { kind: 'num', value: -left.value };
    return { kind: 'mul', left, right: { kind: 'num', value: -1 } };
  }

  #word(token: Token): ExprNode {
    const word = token.text.toLowerCase();
    if (word === 'null') return { kind: 'null' };
    if (word === 'true' || word === 'false') return { kind: 'bool', value: word === 'true' };
    if (KEYWORDS.includes(word)) throw new FormulaError(`A value is missing before "${word}".`, token);
    return this.#next.text === '(' ? this.#call(token) : { kind: 'col', name: token.text };
  }

  #call(name: Token): ExprNode {
    const applied = findFunction(name);
    const opening = this.#next;
    const given: Argument[] = [];
    this.#at++;
    if (this.#next.text !== ')') {
      do {
        const first = this.#next;
        given.push({ node: this.#expression(PRECEDENCE.or), ...this.#since(first) });
      } while (this.#accept(','));
    }
    this.#close(opening);
    return applyFunction(applied, given, this.#since(name));
  }

  #close(opening: Token): void {
    if (this.#accept(')')) return;
    if (this.#next.type === 'end') throw new FormulaError('This ( is never closed.', opening);
    throw new FormulaError(`A comma, an operator or ) is missing before ${this.#next.text}.`, this.#next);
  }
}

/** Reads a formula, or says what is wrong with it and where. */
export function parseFormula(formula: string): ParsedFormula | FormulaError {
  try {
    const parser = new Parser(formula);
    return { node: parser.whole(), spans: parser.spans };
  } catch (error) {
    if (error instanceof FormulaError) return error;
    throw error;
  }
}
