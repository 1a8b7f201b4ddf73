import type { ExprNode } from '../../../../shared/config/node.ts';
import { FUNCTIONS, KEYWORDS, OPERATORS, type Parameter, PRECEDENCE } from './grammar.ts';
import { isWord } from './tokens.ts';

export function printColumn(name: string): string {
  if (isWord(name) && !KEYWORDS.includes(name.toLowerCase())) return name;
  return /\p{Cc}/u.test(name) ? `col(${JSON.stringify(name)})` : `[${name.replaceAll(']', ']]')}]`;
}

function precedenceOf(node: ExprNode): number {
  if ('left' in node) return OPERATORS[node.kind].precedence;
  return node.kind === 'not' ? PRECEDENCE.not : PRECEDENCE.operand;
}

function printOperand(node: ExprNode, least: number): string {
  return precedenceOf(node) < least ? `(${printFormula(node)})` : printFormula(node);
}

function printArgument({ takes }: Parameter, value: unknown): string[] {
  if (value === undefined) return [];
  if (takes === 'formulas') return (value as ExprNode[]).map(printFormula);
  return [takes === 'formula' ? printFormula(value as ExprNode) : JSON.stringify(value)];
}

function printCall(node: ExprNode): string {
  const fields: Record<string, unknown> = node;
  const { name, parameters } = FUNCTIONS.find(
    (candidate) =>
      candidate.kind === node.kind &&
      candidate.parameters.every(({ key, optional }) => optional || fields[key] !== undefined),
  )!;
  return `${name}(${parameters.flatMap((each) => printArgument(each, fields[each.key])).join(', ')})`;
}

/** The text that `parseFormula` reads back as exactly this node. It is always one line. */
export function printFormula(node: ExprNode): string {
  if ('left' in node) {
    const { spellings, precedence } = OPERATORS[node.kind];
    const left = printOperand(node.left, precedence === PRECEDENCE.comparison ? precedence + 1 : precedence);
    return `${left} ${spellings[0]} ${printOperand(node.right, precedence + 1)}`;
  }
  switch (node.kind) {
    case 'col':
      return printColumn(node.name);
    case 'num':
      return Object.is(node.value, -0) ? '-0' : String(node.value);
    case 'str':
    case 'bool':
      return JSON.stringify(node.value);
    case 'null':
      return 'null';
    case 'not':
      return `not ${printOperand(node.input, PRECEDENCE.not)}`;
    default:
      return printCall(node);
  }
}
