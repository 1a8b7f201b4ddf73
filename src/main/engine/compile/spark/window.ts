import { type DataType, isInteger, isNumeric, isTemporal } from '../data-type.ts';
import type { Expr } from '../expr.ts';

import type { WindowFunction } from './functions/windows.ts';
import { refuse } from './refusal.ts';
import { castArguments, constant } from './signature.ts';
import type { FrameBound, Node, Window } from './syntax/node.ts';
import { sortKey } from './sort-key.ts';

type WindowNode = Extract<Node, { kind: 'window' }>;

const direction = (descending: boolean, nullsFirst: boolean) =>
  `${descending ? 'DESC' : 'ASC'} NULLS ${nullsFirst ? 'FIRST' : 'LAST'}`;

/** Where a bound lies from the current row, to check that a frame does not end before it starts. */
function reach(bound: FrameBound): number {
  if (bound.side === 'current') return 0;
  const written =
    bound.offset?.kind === 'literal' ? parseFloat(constant(bound.offset.value, 'frame’s offset')) : Infinity;
  return bound.side === 'preceding' ? -written : written;
}

/** Whether a RANGE over a key of this type can be measured by such an offset. */
function measures(offset: DataType, key: DataType): boolean {
  if (offset.kind === 'interval') return isTemporal(key);
  return isInteger(offset)
    ? isNumeric(key) || key.kind === 'date'
    : isNumeric(offset) && isNumeric(key) && !isInteger(key);
}

function frameClause(
  { unit, start, end }: NonNullable<Window['frame']>,
  keys: Expr[],
  compile: (node: Node) => Expr,
  hole: (value: Expr) => string,
): string {
  const spell = (bound: FrameBound) => {
    if (bound.side === 'current') return 'CURRENT ROW';
    if (!bound.offset) return `UNBOUNDED ${bound.side}`;
    const offset = compile(bound.offset);
    if (constant(offset, 'frame’s offset').startsWith('-')) refuse('A frame’s offset cannot be negative.');
    if (
      !(unit === 'rows' ? isInteger(offset.type) : keys.length === 1 && measures(offset.type, keys[0]!.type))
    )
      refuse(
        unit === 'rows'
          ? 'ROWS counts in whole numbers.'
          : 'RANGE needs one sort key, and an offset that suits its type.',
      );
    return `${hole(offset)} ${bound.side}`;
  };
  const clause = `${unit} BETWEEN ${spell(start)} AND ${spell(end)}`;
  if (reach(start) > reach(end) || reach(start) === Infinity || reach(end) === -Infinity)
    refuse('The frame ends before it starts.');
  if (unit === 'range' && keys.length === 0 && reach(end) - reach(start) !== Infinity)
    refuse('A RANGE frame needs ORDER BY.');
  return clause;
}

/** Rows that the window's own order leaves tied are taken in `ingestOrder`, so that every run agrees. */
export function windowCall(
  node: WindowNode,
  row: WindowFunction,
  ingestOrder: readonly Expr[],
  compile: (node: Node) => Expr,
): Expr {
  const { partition, order, frame } = node.over;
  if (row.reads !== 'frame' && order.length === 0) refuse(`${node.name}() needs ORDER BY in its window.`);
  const running = frame?.unit === 'rows' && reach(frame.start) === -Infinity && reach(frame.end) === 0;
  if (row.reads !== 'frame' && frame && !running) refuse(`${node.name}() cannot take a frame.`);
  const groups = partition.map(compile);
  const keys = order.map(({ value }) => sortKey(compile(value)));

  const over = (aggregate: Expr): Expr => {
    if (aggregate.kind !== 'call') return aggregate;
    const args = [...aggregate.args];
    const hole = (value: Expr) => `#${args.push(value) - 1}`;
    const sorted = (tied: boolean, reversed = false) => {
      const own = order.map(
        (key, index) =>
          `${hole(keys[index]!)} ${direction(key.descending !== reversed, key.nullsFirst !== reversed)}`,
      );
      const all = tied
        ? own
        : [...own, ...ingestOrder.map((value) => `${hole(value)} ${direction(reversed, reversed)}`)];
      return all.length > 0 ? `ORDER BY ${all.join(', ')}` : '';
    };
    const byPlace = row.reads === 'place' || (row.reads === 'frame' && frame?.unit === 'rows');
    const clauses = [
      groups.length > 0 ? `PARTITION BY ${groups.map(hole).join(', ')}` : '',
      sorted(!byPlace),
      frame && row.reads === 'frame' ? frameClause(frame, keys, compile, hole) : '',
    ];
    const call = aggregate.template
      .replace('$order', () => (byPlace ? '' : sorted(false)))
      .replace('$reversed', () => sorted(false, true));
    return { ...aggregate, template: `${call} OVER (${clauses.join(' ').trim()})`, args };
  };
  return row.build(
    { over, ignoreNulls: node.ignoreNulls },
    ...castArguments(node.name, row.signature, node.args.map(compile)),
  );
}
