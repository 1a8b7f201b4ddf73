import { text } from '../../expr.ts';
import { refuseAt } from '../refusal.ts';
import { readType } from '../type-names.ts';
import { readCall } from './calls.ts';
import { readLiteral } from './literals.ts';
import { callNode, literalNode, type Node } from './node.ts';
import { Tokens } from './tokens.ts';

const COMPARISONS = ['=', '==', '<=>', '<>', '!=', '<', '<=', '>', '>=', '!<', '!>'];
/** From the loosest binding to the tightest. */
const BINARY_LEVELS = [
  COMPARISONS,
  ['|'],
  ['^'],
  ['&'],
  ['<<', '>>', '>>>'],
  ['+', '-', '||'],
  ['*', '/', '%', 'div'],
];
const CLOSING_WORDS = new Set(['and', 'or', 'when', 'then', 'else', 'from', 'as']);

export function parse(source: string): Node {
  const tokens = new Tokens(source);
  const node = readExpression(tokens);
  tokens.expectEnd();
  return node;
}

function readExpression(tokens: Tokens): Node {
  return tokens.nested(() => readChain(tokens, 'or', () => readChain(tokens, 'and', () => readNot(tokens))));
}

/** A long chain becomes a balanced tree, so that its length does not count as depth. */
function balance(name: string, operands: Node[]): Node {
  if (operands.length === 1) return operands[0]!;
  const right = operands.splice(Math.ceil(operands.length / 2));
  return callNode(right[0]!.at, name, balance(name, operands), balance(name, right));
}

function readChain(tokens: Tokens, keyword: string, readOperand: () => Node): Node {
  const operands = [readOperand()];
  while (tokens.take(keyword)) operands.push(readOperand());
  return balance(keyword, operands);
}

function readNot(tokens: Tokens): Node {
  const { at } = tokens.peek();
  if (tokens.takeOneOf('not', '!'))
    return callNode(
      at,
      'not',
      tokens.nested(() => readNot(tokens)),
    );
  const value = readValue(tokens);
  const position = tokens.peek().at;
  const isTest = tokens.take('is');
  const negated = tokens.take('not');
  const sign = (test: Node) => (negated ? callNode(position, 'not', test) : test);
  if (isTest) return sign(readIs(tokens, value, position));
  const test = readPredicate(tokens, value, position, sign);
  return test ?? (negated ? tokens.unexpected('IN, BETWEEN, LIKE or RLIKE') : value);
}

function readIs(tokens: Tokens, value: Node, at: number): Node {
  if (tokens.take('distinct', 'from'))
    return callNode(at, 'not', callNode(at, '<=>', value, readValue(tokens)));
  const word =
    tokens.takeOneOf('null', 'unknown', 'true', 'false') ??
    tokens.unexpected('NULL, TRUE, FALSE or DISTINCT FROM');
  return callNode(at, word === 'null' ? 'isnull' : `is ${word}`, value);
}

function readPredicate(
  tokens: Tokens,
  value: Node,
  at: number,
  sign: (test: Node) => Node,
): Node | undefined {
  const name = tokens.takeOneOf('between', 'in', 'like', 'ilike', 'rlike', 'regexp');
  if (!name) return undefined;
  if (name === 'in') return sign(callNode(at, name, value, ...readList(tokens)));
  const quantifier =
    /^i?like/.test(name) && tokens.keyword(1) === '(' && tokens.takeOneOf('any', 'some', 'all');
  if (quantifier) {
    const patterns = readList(tokens);
    // NOT LIKE ANY negates the test of each pattern, and not the whole.
    const tests = (shared: Node) => patterns.map((pattern) => sign(callNode(at, name, shared, pattern)));
    return {
      kind: 'shared',
      at,
      value,
      expand: (shared) => balance(quantifier === 'all' ? 'and' : 'or', tests(shared)),
    };
  }
  const args = [value, readValue(tokens)];
  if (name === 'between') tokens.expect('and');
  if (name === 'between' || tokens.take('escape')) args.push(readValue(tokens));
  return sign(callNode(at, name, ...args));
}

function readList(tokens: Tokens): Node[] {
  tokens.expect('(');
  const items = tokens.list(() => readExpression(tokens));
  tokens.expect(')');
  return items;
}

function readValue(tokens: Tokens, loosest = 0): Node {
  let left = readUnary(tokens);
  for (;;) {
    const name = tokens.keyword();
    const level = BINARY_LEVELS.findIndex((operators) => operators.includes(name));
    if (level < loosest) return left;
    const { at } = tokens.next();
    const right = readValue(tokens, level + 1);
    if (name === '||' && left.kind === 'call' && left.name === '||') left.args.push(right);
    else left = callNode(at, name, left, right);
  }
}

function readUnary(tokens: Tokens): Node {
  const { at } = tokens.peek();
  const value = readLiteral(tokens);
  const sign = !value && tokens.takeOneOf('-', '+', '~');
  if (sign) {
    const name = { '-': 'negative', '+': 'positive', '~': '~' }[sign];
    return callNode(
      at,
      name,
      tokens.nested(() => readUnary(tokens)),
    );
  }
  return readSuffixes(tokens, value ? literalNode(at, value) : readPrimary(tokens));
}

function readSuffixes(tokens: Tokens, start: Node): Node {
  for (let node = start; ;) {
    const { at } = tokens.peek();
    if (tokens.take('::')) node = { kind: 'cast', at, value: node, to: readType(tokens), mode: 'ansi' };
    else if (tokens.take('.')) node = { kind: 'field', at, of: node, name: tokens.name() };
    else if (tokens.take('[')) {
      node = callNode(at, '[]', node, readExpression(tokens));
      tokens.expect(']');
    } else return node;
  }
}

function readLambda(tokens: Tokens): Node | undefined {
  const { at } = tokens.peek();
  const enclosed = tokens.keyword() === '(';
  let ahead = enclosed ? 2 : 1;
  while (enclosed && tokens.keyword(ahead) === ',') ahead += 2;
  if (enclosed && tokens.keyword(ahead++) !== ')') return undefined;
  if (tokens.keyword(ahead) !== '->') return undefined;
  tokens.take('(');
  const parameters = tokens.list(() => tokens.name());
  tokens.take(')');
  tokens.expect('->');
  return { kind: 'lambda', at, parameters, body: readExpression(tokens) };
}

function readPrimary(tokens: Tokens): Node {
  const { at, kind } = tokens.peek();
  const lambda = readLambda(tokens);
  if (lambda) return lambda;
  if (
    ['select', 'with'].includes(tokens.keyword()) &&
    !['', ')', ','].includes(tokens.keyword(1) || tokens.peek(1).text)
  ) {
    refuseAt(
      at,
      'A subquery (SELECT) is not supported in an expression',
      'Use a join step to read another table.',
    );
  }
  if (tokens.keyword() === '(') {
    const items = readList(tokens);
    return items.length === 1 ? items[0]! : callNode(at, 'struct', ...items);
  }
  if (tokens.take('case')) return readCase(tokens, at);
  if ((kind !== 'word' && kind !== 'quoted') || CLOSING_WORDS.has(tokens.keyword())) {
    if (kind !== 'word' || tokens.keyword(1) !== '(') tokens.unexpected('a value');
  }
  const name = tokens.name();
  if (!tokens.take('(')) return { kind: 'name', at, name };
  return readCall(tokens, name.toLowerCase(), at, {
    expression: () => readExpression(tokens),
    value: () => tokens.nested(() => readValue(tokens)),
    word: () => literalNode(tokens.peek().at, text(tokens.next().text)),
  });
}

function readCase(tokens: Tokens, at: number): Node {
  const subject = tokens.keyword() === 'when' ? undefined : readExpression(tokens);
  const branches: [test: Node, result: Node][] = [];
  tokens.expect('when');
  do {
    const test = readExpression(tokens);
    tokens.expect('then');
    branches.push([test, readExpression(tokens)]);
  } while (tokens.take('when'));
  const otherwise = tokens.take('else') ? [readExpression(tokens)] : [];
  tokens.expect('end');
  const expand = (value?: Node) => {
    const args = branches.flatMap(([test, result]) => [
      value ? callNode(test.at, '=', value, test) : test,
      result,
    ]);
    return callNode(at, 'case', ...args, ...otherwise);
  };
  return subject ? { kind: 'shared', at, value: subject, expand } : expand();
}
