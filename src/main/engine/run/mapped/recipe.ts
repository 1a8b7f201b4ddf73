import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { BOOL, type Column } from '../../compile/data-type.ts';
import { call, column, columnsRead, type Expr } from '../../compile/expr.ts';
import { keep, project, type Relation, scan } from '../../compile/plan.ts';
import { volatileColumns } from '../../compile/steps/volatile.ts';
import { digest } from '../../lake/digest.ts';
import type { MappingJob } from './job.ts';

/** A mapping's signature in pieces, which tell what a change of config has left as it was. */
export interface Recipe {
  /** In the table's order. */
  columns: string[];
  /** All else: how the files are read, what holds one back, the table's shape and the formulas of its keys. */
  rest: string;
}

/** Marks a row in which a column has come out differently. */
export const DIFFERS: Column = { name: `${HIDDEN_PREFIX}differs`, type: BOOL };

/** How to bring the stored rows up to date without their files. */
export interface Derivation {
  changed: string[];
  /** From a query of the stored rows to the new ones, with DIFFERS. */
  plan(storedSql: string): Relation;
}

/** Subexpressions are shared, so a walk that forgot those that it has seen could take for ever. */
function oncePerNode<T>(visit: (expr: Expr) => T): (expr: Expr) => T {
  const seen = new WeakMap<Expr, T>();
  return (expr) => {
    if (!seen.has(expr)) seen.set(expr, visit(expr));
    return seen.get(expr)!;
  };
}

function withArgs<T>(expr: Expr, change: (arg: Expr) => T) {
  if (expr.kind === 'call') return { ...expr, args: expr.args.map(change) };
  return expr.kind === 'fail' ? { ...expr, value: change(expr.value) } : expr;
}

const digestOf: (expr: Expr) => string = oncePerNode((expr) => digest(withArgs(expr, digestOf)));

/** The plan of a mapping whose table holds every row of its files, as a run would give it again. */
function plainPlan({ mapping, dedupKeys, bare }: MappingJob) {
  const isPlain = !mapping.where && dedupKeys.length === 0 && volatileColumns(bare).size === 0;
  return isPlain && bare.kind === 'project' ? bare : undefined;
}

export function recipeOf(job: MappingJob): Recipe | undefined {
  const { columns, partitionKeys } = job.shape;
  const digests = plainPlan(job)?.outputs.map(({ expr }) => digestOf(expr));
  if (!digests) return undefined;
  const decisive = digests.filter((_, at) => !columns[at] || partitionKeys.includes(columns[at].name));
  return { columns: digests.slice(0, columns.length), rest: digest([job.setting, decisive]) };
}

/** Gives nothing unless only formulas have changed, and they need no more of a row than the other columns hold. */
export function derivationFrom(before: Recipe | undefined, job: MappingJob): Derivation | undefined {
  const [plan, now] = [plainPlan(job), recipeOf(job)];
  if (!plan || !now || now.rest !== before?.rest) return undefined;
  const { columns } = job.shape;
  const changed = columns.filter((_, at) => now.columns[at] !== before.columns[at]);
  const stored = new Map(
    columns.flatMap((one, at) => (changed.includes(one) ? [] : [[now.columns[at], one]])),
  );

  let needsFiles = false;
  const fromStored: (expr: Expr) => Expr = oncePerNode((expr) => {
    const holder = stored.get(digestOf(expr));
    // Some functions take only a constant where they are given one.
    if (holder && columnsRead(expr).size > 0) return column(holder);
    // A window would take the rows out of their order.
    needsFiles ||= expr.kind === 'column' || (expr.kind === 'call' && expr.template.includes(' OVER ('));
    return withArgs(expr, fromStored);
  });
  const outputs = columns.map((one, at) =>
    changed.includes(one) ? { name: one.name, expr: fromStored(plan.outputs[at]!.expr) } : keep(one),
  );
  if (needsFiles || changed.length === 0) return undefined;

  // As text, since 0 and -0 are equal as numbers.
  const differs = changed
    .map((one) => [column(one), outputs[columns.indexOf(one)]!.expr])
    .map((pair) => call(BOOL, '#0::VARCHAR IS DISTINCT FROM #1::VARCHAR', ...pair))
    .reduce((any, next) => call(BOOL, 'greatest(#0, #1)', any, next));
  return {
    changed: changed.map(({ name }) => name),
    plan: (sql) => project(scan(columns, sql), outputs, plan.site, [{ name: DIFFERS.name, expr: differs }]),
  };
}
