import type { ExprNode } from '../../../../shared/config/node.ts';
import { suggest } from '../../../../shared/nearest.ts';
import { FUNCTIONS, type FormulaFunction, type Parameter } from './grammar.ts';
import { FormulaError, type Span, type Token } from './tokens.ts';

export interface Argument extends Span {
  node: ExprNode;
}

export function findFunction(name: Token): FormulaFunction {
  const found = FUNCTIONS.find((each) => each.name === name.text.toLowerCase());
  if (found) return found;
  const names = FUNCTIONS.map((each) => each.name);
  throw new FormulaError(`There is no function "${name.text}". ${suggest(name.text, names)}`, name);
}

function valueOf({ takes }: Parameter, argument: Argument, { example }: FormulaFunction): unknown {
  const { node } = argument;
  if (takes === 'formula') return node;
  if (takes === 'text') {
    if (node.kind === 'str') return node.value;
    throw new FormulaError(`Write text in quotes here, as in ${example}.`, argument);
  }
  if (typeof takes === 'string') {
    if (node.kind === 'num' && Number.isInteger(node.value)) return node.value;
    if (node.kind === 'null' && takes === 'integer or null') return null;
    throw new FormulaError(`Write a whole number here, as in ${example}.`, argument);
  }
  const word = node.kind === 'str' ? node.value : node.kind === 'col' ? node.name : '';
  if (takes.includes(word)) return word;
  throw new FormulaError(`Write one of ${takes.map((choice) => `"${choice}"`).join(', ')} here.`, argument);
}

/** The node for a function applied to its arguments. `call` spans the whole of it. */
export function applyFunction(applied: FormulaFunction, given: Argument[], call: Span): ExprNode {
  const { name, kind, parameters, example } = applied;
  const node: Record<string, unknown> = { kind };
  const rest = [...given];
  for (const parameter of parameters) {
    if (rest.length === 0) {
      if (parameter.optional) break;
      throw new FormulaError(`${name} needs more, as in ${example}.`, call);
    }
    node[parameter.key] =
      parameter.takes === 'formulas'
        ? rest.splice(0).map((argument) => argument.node)
        : valueOf(parameter, rest.shift()!, applied);
  }
  if (rest[0]) throw new FormulaError(`This is more than ${name} takes: ${example}.`, rest[0]);
  return node as ExprNode;
}
