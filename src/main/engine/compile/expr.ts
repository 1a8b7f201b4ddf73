import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';
import { BOOL, type Column, type DataType, INT64, sqlType, STRING } from './data-type.ts';

interface CallMarks {
  /** Its value may differ between two runs on the same row. */
  volatile?: boolean;
  /** Tells apart random values that are spelled alike. */
  draw?: number;
  /** It folds a group's rows, so it cannot move to an inner query. */
  aggregates?: boolean;
  /** The template is the name of a lambda's parameter. */
  parameter?: boolean;
  /** The lambda parameters that the template declares. */
  binds?: readonly string[];
}

/** The typed expression tree that mapping nodes and Spark SQL text both become. */
export type Expr =
  | { kind: 'column'; type: DataType; name: string }
  /** `value` is the text that DuckDB casts to `type`. */
  | { kind: 'literal'; type: DataType; value: string | null }
  /**
   * DuckDB SQL with holes: `#0` is the first argument. A template is Tarn's own text; whatever a user wrote
   * goes in as a literal. `raises` marks one that can stop a query, so that it stays inside its branch.
   */
  | ({ kind: 'call'; type: DataType; template: string; args: readonly Expr[]; raises?: boolean } & CallMarks)
  /** Stops the query with `reason`, naming `value` and the row's origin. */
  | { kind: 'fail'; type: DataType; reason: string; value: Expr };

export interface NamedExpr {
  name: string;
  expr: Expr;
}

export const column = ({ name, type }: Column): Expr => ({ kind: 'column', name, type });

export const literal = (type: DataType, value: string | number | bigint | boolean | null): Expr => ({
  kind: 'literal',
  type,
  value: value === null ? null : String(value),
});

export const text = (value: string) => literal(STRING, value);

export const call = (type: DataType, template: string, ...args: Expr[]): Expr => ({
  kind: 'call',
  type,
  template,
  args,
});

/** A call that DuckDB may refuse for some values, as on overflow. */
export const raisingCall = (type: DataType, template: string, ...args: Expr[]): Expr => ({
  kind: 'call',
  type,
  template,
  args,
  raises: true,
});

/** `reason` completes a sentence that starts with the value: "cannot be cast to int". */
export const fail = (type: DataType, reason: string, value: Expr): Expr => ({
  kind: 'fail',
  type,
  reason,
  value,
});

/** The holes for a variable number of arguments: `#0, #1, #2`. */
export const holes = (args: readonly unknown[], separator = ', ', from = 0) =>
  args.map((_, index) => `#${from + index}`).join(separator);

export const when = (condition: Expr, value: Expr, otherwise = literal(value.type, null)) =>
  call(value.type, 'CASE WHEN #0 THEN #1 ELSE #2 END', condition, value, otherwise);

export const coalesce = (first: Expr, ...rest: Expr[]) =>
  rest.length === 0 ? first : call(first.type, `coalesce(#0, ${holes(rest, ', ', 1)})`, first, ...rest);

export const isNull = (value: Expr) => call(BOOL, '#0 IS NULL', value);

export const tryCast = (value: Expr, type: DataType) => call(type, `TRY_CAST(#0 AS ${sqlType(type)})`, value);

/**
 * Every relation carries this column: the rank of the row's file in ingest order, times 2³², plus its line.
 * So it is both the row's provenance and its place in ingest order.
 */
export const ORIGIN: Column = { name: `${HIDDEN_PREFIX}origin`, type: INT64 };
export const LINES_PER_FILE = 2 ** 32;
export const keepOrigin: NamedExpr = { name: ORIGIN.name, expr: column(ORIGIN) };
/** The rank of the row's file. */
export const RANK = call(INT64, '#0 >> 32', column(ORIGIN));

/** The names of the columns that an expression reads. */
export function columnsRead(expr: Expr): Set<string> {
  const names = new Set<string>();
  const nodes = new Set([expr]);
  for (const node of nodes) {
    if (node.kind === 'column') names.add(node.name);
    if (node.kind === 'call') node.args.forEach((arg) => nodes.add(arg));
  }
  return names;
}
