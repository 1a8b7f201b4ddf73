import type { DataType } from '../../data-type.ts';
import type { Expr } from '../../expr.ts';

/** An expression as written. Operators and special forms are calls of the functions that they stand for. */
export type Node = { at: number } & (
  | { kind: 'literal'; value: Expr }
  | { kind: 'name'; name: string }
  | { kind: 'field'; of: Node; name: string }
  | { kind: 'cast'; value: Node; to: DataType; mode: 'ansi' | 'try' }
  /** `expand` may put the value in many places, yet it is compiled once. */
  | { kind: 'shared'; value: Node; expand: (value: Node) => Node }
  | { kind: 'lambda'; parameters: string[]; body: Node }
  | { kind: 'call'; name: string; args: Node[] }
  | { kind: 'window'; name: string; args: Node[]; ignoreNulls: boolean; over: Window }
);

export interface SortKey {
  value: Node;
  descending: boolean;
  nullsFirst: boolean;
}

export type FrameBound =
  | { side: 'current' }
  /** Without an offset it is unbounded. */
  | { side: 'preceding' | 'following'; offset?: Node };

export interface Window {
  partition: Node[];
  order: SortKey[];
  frame?: { unit: 'rows' | 'range'; start: FrameBound; end: FrameBound };
}

export const callNode = (at: number, name: string, ...args: Node[]): Node => ({
  kind: 'call',
  at,
  name,
  args,
});
export const literalNode = (at: number, value: Expr): Node => ({ kind: 'literal', at, value });
