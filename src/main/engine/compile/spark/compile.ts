import { counted } from '../../../../shared/counted.ts';
import { suggest } from '../../../../shared/nearest.ts';
import { type Column, findColumn, sameName } from '../data-type.ts';
import { column, type Expr, type NamedExpr, ORIGIN } from '../expr.ts';
import { sharing } from './binding.ts';
import { sparkCast } from './cast.ts';
import { byName, FUNCTIONS } from './functions/catalog.ts';
import { WINDOW_FUNCTIONS } from './functions/windows.ts';
import { member } from './members.ts';
import { atPosition, refuse } from './refusal.ts';
import { castArguments, type Lambda, parametersOf } from './signature.ts';
import { literalNode, type Node } from './syntax/node.ts';
import { parse } from './syntax/parser.ts';
import { checkDepth } from './syntax/tokens.ts';
import { windowCall } from './window.ts';

export interface SparkScope {
  columns: readonly Column[];
  /** Ingest order, which breaks ties in windows. */
  order?: readonly Expr[];
  /** The run's one instant. */
  now?: Date;
}

interface Context extends Required<SparkScope> {
  /** The parameters of the lambdas around this place, the innermost first. */
  parameters: readonly NamedExpr[];
  insideWindow: boolean;
  depth: number;
}

const WINDOWS = byName(WINDOW_FUNCTIONS);
const WITHOUT_BRACKETS = ['current_date', 'current_timestamp'];

/** Types Spark SQL text as Spark 4 does with ANSI mode on, in UTC. What cannot give Spark's answer is refused. */
export function compileSpark(
  text: string,
  { columns, order = [column(ORIGIN)], now = new Date() }: SparkScope,
): Expr {
  return compileNode(parse(text), { columns, order, now, parameters: [], insideWindow: false, depth: 0 });
}

function compileNode(node: Node, outer: Context): Expr {
  const context = { ...outer, depth: outer.depth + 1 };
  checkDepth(context.depth, node.at);
  return atPosition(node.at, () => {
    switch (node.kind) {
      case 'literal':
        return node.value;
      case 'name':
        return resolveName(node.name, context);
      case 'field':
        return member(compileNode(node.of, context), node.name);
      case 'cast':
        return sparkCast(compileNode(node.value, context), node.to, node.mode);
      case 'shared':
        return sharing([compileNode(node.value, context)], (value) =>
          compileNode(node.expand(literalNode(node.at, value)), context),
        );
      case 'lambda':
        return refuse('A lambda can only be the argument of a function such as transform().');
      case 'call':
        return compileCall(node.name, node.args, context);
      case 'window': {
        if (context.insideWindow || context.parameters.length > 0) {
          refuse(
            `${node.name}() cannot stand inside another window function or a lambda.`,
            'Compute it in an earlier step.',
          );
        }
        const row =
          WINDOWS.get(node.name) ??
          refuse(`${node.name}() is not supported over a window.`, suggest(node.name, [...WINDOWS.keys()]));
        return windowCall(node, row, context.order, (inner) =>
          compileNode(inner, { ...context, insideWindow: true }),
        );
      }
    }
  });
}

function resolveName(name: string, context: Context): Expr {
  const parameter = context.parameters.find((one) => sameName(one.name, name));
  if (parameter) return parameter.expr;
  const found = findColumn(context.columns, name);
  if (found) return column(found);
  if (WITHOUT_BRACKETS.includes(name.toLowerCase())) return compileCall(name.toLowerCase(), [], context);
  return refuse(
    `There is no column "${name}".`,
    suggest(
      name,
      context.columns.map((one) => one.name),
    ),
  );
}

function toLambda(name: string, node: Node, context: Context): Lambda {
  if (node.kind !== 'lambda') refuse(`${name}() needs a lambda, such as x -> x + 1.`);
  const apply = (...values: Expr[]) => {
    if (values.length !== node.parameters.length)
      refuse(`The lambda of ${name}() must have ${counted(values.length, 'parameter')}.`);
    const own = node.parameters.map((parameter, index) => ({ name: parameter, expr: values[index]! }));
    return compileNode(node.body, { ...context, parameters: [...own, ...context.parameters] });
  };
  return { arity: node.parameters.length, apply };
}

function compileCall(name: string, nodes: readonly Node[], context: Context): Expr {
  const row = FUNCTIONS.get(name);
  if (!row && WINDOWS.has(name))
    refuse(`${name}() needs a window here.`, 'Add OVER (…), or use an aggregation_join step.');
  if (!row)
    refuse(
      `The function ${name}() is not supported.`,
      suggest(
        name,
        [...FUNCTIONS.keys(), ...WINDOWS.keys()].filter((known) => /^\w+$/.test(known)),
      ),
    );
  const parameters = parametersOf(row.signature);
  const firstLambda = parameters.findIndex((parameter) => parameter.startsWith('lambda'));
  const split = firstLambda < 0 ? nodes.length : firstLambda;
  const args = castArguments(
    name,
    row.signature,
    nodes.slice(0, split).map((node) => compileNode(node, context)),
  );
  const lambdas = nodes.slice(split).map((node) => toLambda(name, node, context));
  if (
    firstLambda >= 0 &&
    (nodes.length <= parameters.lastIndexOf('lambda') || nodes.length > parameters.length)
  ) {
    refuse(`${name}() takes these arguments: ${parameters.join(', ')}.`);
  }
  return row.build(args, { lambdas, now: context.now });
}
