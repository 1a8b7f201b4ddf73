import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { sqlType } from './data-type.ts';
import { type Expr, type NamedExpr, ORIGIN } from './expr.ts';
import { quoteColumn, quoteText } from './quote.ts';
import { SCALAR_FUNCTION } from './spark/scalar-call.ts';

/** Starts the message of an error that a `fail` node raised; a JSON array of `Failure` follows it. */
export const FAILURE_MARK = 'tarn-failure:';
export type Failure = [site: string, reason: string, value: string | null, origin: number | null];

const HOLE = /#(\d+)/g;
/** Templates that evaluate their first hole for every row, and the others only for some. */
const BRANCHING = /\b(CASE|coalesce|if|AND|OR)\b/i;
/** Templates that may evaluate none of their holes, or catch what they raise. */
const GUARDING = /\b(TRY\(|lambda\b)/i;

/** One distinct subexpression, however many times the trees spell it. */
interface Term {
  id: number;
  expr: Expr;
  args: Term[];
  uses: number;
  /** Evaluated for every row in at least one place. */
  always: boolean;
  raises: boolean;
  readsRow: boolean;
  aggregates: boolean;
  /** The lambda parameters that it reads, which tie it to its place. */
  parameters: string[];
}

const argsOf = (expr: Expr) => (expr.kind === 'call' ? expr.args : expr.kind === 'fail' ? [expr.value] : []);

/** DuckDB takes such a call for volatile: it is never a constant, and may not stand inside TRY. */
const callsScript = (expr: Expr) => expr.kind === 'call' && expr.template.startsWith(SCALAR_FUNCTION);

function usedArgs({ expr, args }: Term): Term[] {
  return expr.kind === 'call'
    ? [...expr.template.matchAll(HOLE)].map((hole) => args[Number(hole[1])]!)
    : args;
}

function freeParameters(expr: Expr, args: readonly Term[]): string[] {
  const read = [...new Set(args.flatMap((arg) => arg.parameters))];
  if (expr.kind !== 'call') return read;
  return expr.parameter ? [expr.template] : read.filter((name) => !expr.binds?.includes(name));
}

function intern(roots: readonly Expr[]): Term[] {
  const byExpr = new Map<Expr, Term>();
  const byKey = new Map<string, Term>();
  const visit = (expr: Expr): Term => {
    const seen = byExpr.get(expr);
    if (seen) return seen;
    const args = argsOf(expr).map(visit);
    const key = JSON.stringify({
      ...expr,
      args: args.map(({ id }) => id),
      ...(expr.kind === 'fail' && { value: 0 }),
    });
    let term = byKey.get(key);
    if (!term) {
      const raises = expr.kind === 'fail' || (expr.kind === 'call' && expr.raises === true);
      term = {
        id: byKey.size,
        expr,
        args,
        uses: 0,
        always: false,
        raises: raises || args.some((arg) => arg.raises),
        readsRow:
          expr.kind === 'column' || 'draw' in expr || callsScript(expr) || args.some((arg) => arg.readsRow),
        aggregates: 'aggregates' in expr || args.some((arg) => arg.aggregates),
        parameters: freeParameters(expr, args),
      };
      for (const arg of usedArgs(term)) arg.uses++;
      byKey.set(key, term);
    }
    byExpr.set(expr, term);
    return term;
  };
  return roots.map(visit);
}

function markAlways(term: Term): void {
  if (term.always) return;
  term.always = true;
  const template = term.expr.kind === 'call' ? term.expr.template : '';
  if (GUARDING.test(template)) return;
  usedArgs(term)
    .slice(0, BRANCHING.test(template) ? 1 : undefined)
    .forEach(markAlways);
}

function spell(expr: Expr, args: string[], site: string): string {
  switch (expr.kind) {
    case 'column':
      return quoteColumn(expr.name);
    case 'literal':
      return `(${expr.value === null ? 'NULL' : quoteText(expr.value)}::${sqlType(expr.type)})`;
    case 'call':
      return `(${expr.template.replaceAll(HOLE, (_, index: string) => args[Number(index)]!)})`;
    case 'fail': {
      const facts = [quoteText(site), quoteText(expr.reason), `left(${args[0]}::VARCHAR, 200)`, ORIGIN.name];
      return `error('${FAILURE_MARK}' || json_array(${facts.join(', ')}))::${sqlType(expr.type)}`;
    }
  }
}

/**
 * `SELECT outputs FROM from`. DuckDB evaluates a subexpression again in each branch that spells it, so one that
 * is used twice is computed once, in an inner query. `site` tells a failure where in the config it stands.
 * Aggregates cannot move to an inner query, so they turn `share` off.
 */
export function emitSelect(outputs: readonly NamedExpr[], from: string, site = '', share = true): string {
  const roots = intern(outputs.map((output) => output.expr));
  for (const root of roots) {
    root.uses++;
    markAlways(root);
  }

  const layers: string[][] = [];
  const emitted = new Map<Term, { sql: string; depth: number }>();
  const emit = (term: Term) => {
    let result = emitted.get(term);
    if (result) return result;
    const args = term.args.map(emit);
    const depth = Math.max(0, ...args.map((arg) => arg.depth));
    const sql = spell(
      term.expr,
      args.map((arg) => arg.sql),
      site,
    );
    result = { sql, depth };
    const movable =
      share && term.parameters.length === 0 && !term.aggregates && (term.always || !term.raises);
    if (term.expr.kind === 'call' && term.uses > 1 && term.readsRow && movable) {
      const name = `${HIDDEN_PREFIX}e${term.id}`;
      (layers[depth] ??= []).push(`${sql} AS ${name}`);
      result = { sql: name, depth: depth + 1 };
    }
    emitted.set(term, result);
    return result;
  };

  const list = roots.map((root, index) => `${emit(root).sql} AS ${quoteColumn(outputs[index]!.name)}`);
  const inner = layers.reduce((sql, layer) => `(SELECT *, ${layer.join(', ')} FROM ${sql})`, from);
  return `SELECT ${list.join(', ')} FROM ${inner}`;
}
