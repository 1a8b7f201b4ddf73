import type { Expr } from '../expr.ts';

/** A fact about a tree, worked out once for each node however often the node is shared. */
function fact<T>(derive: (expr: Expr, ofArgs: T[]) => T): (expr: Expr) => T {
  const known = new WeakMap<Expr, T>();
  const of = (expr: Expr): T => {
    if (!known.has(expr)) {
      const args = expr.kind === 'call' ? expr.args : expr.kind === 'fail' ? [expr.value] : [];
      known.set(expr, derive(expr, args.map(of)));
    }
    return known.get(expr)!;
  };
  return of;
}

const anywhere = (test: (expr: Expr) => unknown) =>
  fact<boolean>((expr, args) => Boolean(test(expr)) || args.includes(true));

/** Whether its value may differ between two runs on the same row. */
export const isVolatile = anywhere((expr) => expr.kind === 'call' && expr.volatile);
export const isRandom = anywhere((expr) => 'draw' in expr);
export const mayRaise = anywhere((expr) => expr.kind === 'fail' || (expr.kind === 'call' && expr.raises));

/** How many nodes it has when every use of a shared one is written out. */
export const spelledSize = fact<number>((expr, sizes) => {
  const used =
    expr.kind === 'call'
      ? [...expr.template.matchAll(/#(\d+)/g)].map((hole) => sizes[Number(hole[1])]!)
      : sizes;
  return used.reduce((sum, size) => sum + size, 1);
});
