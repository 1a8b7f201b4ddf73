import { z } from 'zod';
import { type ColumnType, columnType, scale } from './column.ts';

export const ARITHMETIC_KINDS = ['add', 'sub', 'mul', 'div'] as const;
export const COMPARISON_KINDS = ['eq', 'ne', 'gt', 'lt', 'ge', 'le'] as const;
export const BINARY_KINDS = [...ARITHMETIC_KINDS, ...COMPARISON_KINDS, 'and', 'or'] as const;
export const UNARY_KINDS = ['not', 'upper', 'lower', 'trim', 'year', 'month', 'day'] as const;

/** An expression as a mapping writes it. TypeScript cannot infer a recursive union from zod. */
export type ExprNode =
  | { kind: 'col'; name: string }
  | { kind: 'str'; value: string }
  | { kind: 'num'; value: number }
  | { kind: 'bool'; value: boolean }
  | { kind: 'null' | 'source_file' | 'source_line' }
  | { kind: (typeof BINARY_KINDS)[number]; left: ExprNode; right: ExprNode }
  | { kind: (typeof UNARY_KINDS)[number]; input: ExprNode }
  | { kind: 'concat'; sep?: string; args: ExprNode[] }
  | { kind: 'substring'; input: ExprNode; start: number; length?: number | null }
  | { kind: 'contains'; input: ExprNode; pattern: ExprNode }
  | { kind: 'if'; cond: ExprNode; then: ExprNode; else: ExprNode }
  | { kind: 'coalesce' | 'occurrence'; args: ExprNode[] }
  | { kind: 'parse_date'; input: ExprNode; format: string }
  | { kind: 'from_unix'; input: ExprNode; unit?: 's' | 'ms' }
  | { kind: 'cast'; input: ExprNode; to: ColumnType; scale?: number }
  | { kind: 'lookup_ref'; lookup_id: string; input: ExprNode }
  | { kind: 'sql'; expression: string };

const kind = <const K extends string, S extends z.ZodRawShape>(kinds: readonly K[], shape: S, help: string) =>
  z.strictObject({ kind: z.literal(kinds), ...shape }).describe(help);

export const exprNode: z.ZodType<ExprNode, ExprNode> = z
  .lazy(() => {
    const input = exprNode;
    const args = z.array(exprNode).min(1);
    return z.discriminatedUnion('kind', [
      kind(['col'], { name: z.string() }, 'A column.'),
      kind(['str'], { value: z.string() }, 'Text.'),
      kind(['num'], { value: z.number() }, 'A number.'),
      kind(['bool'], { value: z.boolean() }, 'True or false.'),
      kind(['null', 'source_file', 'source_line'], {}, 'No value, or where the row came from.'),
      kind(BINARY_KINDS, { left: input, right: input }, 'Arithmetic, a comparison or logic.'),
      kind(UNARY_KINDS, { input }, 'A function of one value.'),
      kind(['concat'], { sep: z.string().optional(), args }, 'Joins text, leaving out nulls.'),
      kind(
        ['substring'],
        { input, start: z.int32(), length: z.int32().min(0).nullish() },
        'Part of a text. `start` counts from 0, or from the end when negative.',
      ),
      kind(['contains'], { input, pattern: input }, 'Whether the text holds the pattern, literally.'),
      kind(['if'], { cond: input, then: input, else: input }, 'A null condition takes `else`.'),
      kind(
        ['coalesce', 'occurrence'],
        { args },
        "The first non-null value, or a row's count among its equals.",
      ),
      kind(['parse_date'], { input, format: z.string() }, 'Reads a date by a strftime format.'),
      kind(['from_unix'], { input, unit: z.enum(['s', 'ms']).optional() }, 'The time since 1970, in UTC.'),
      kind(['cast'], { input, to: columnType, scale }, 'Converts to another type.'),
      kind(
        ['lookup_ref'],
        { lookup_id: z.string(), input },
        'Applies a lookup; `parent.child` names a child.',
      ),
      kind(['sql'], { expression: z.string() }, 'A Spark SQL expression.'),
    ]);
  })
  .meta({ id: 'expression' });
