import type { Lookup } from '../../../../shared/config/lookup.ts';
import type { ExprNode } from '../../../../shared/config/node.ts';
import { type Findings, requireColumn, unknownName, within } from '../config-problem.ts';
import {
  BOOL,
  type Column,
  type DataType,
  DATE,
  declaredType,
  FLOAT64,
  INT64,
  isNumeric,
  isTemporal,
  NULL,
  STRING,
  TIMESTAMP,
  typeName,
} from '../data-type.ts';
import { call, column, type Expr, holes, LINES_PER_FILE, literal, ORIGIN, RANK, text } from '../expr.ts';
import { inUtc, trimmed } from '../read-text.ts';
import { parseTime } from '../strftime.ts';
import { FUNCTIONS } from '../spark/functions/catalog.ts';
import { compileSpark } from '../spark/compile.ts';
import { cast, inColumnType } from './cast.ts';
import { type Checked, chosen, firstPresent, derived, guarded, type Site } from './faults.ts';
import { lookupExpr } from './lookup.ts';
import { arithmetic, attempted, checked, compare, typeError, unify } from './operators.ts';

export interface NodeScope {
  columns: readonly Column[];
  /** The source is unknown, so no column's name is a further problem. */
  anyColumn?: boolean;
  /** A lookup that is there but invalid is undefined. */
  lookups: ReadonlyMap<string, Lookup | undefined>;
  /** The source's files, in ingest order. */
  files: readonly string[];
  /** The type that the node's value goes into as it is, by which `parse_date` knows to keep the time of day. */
  wanted?: DataType;
  /** The time that `sql` nodes take for the present. */
  now?: Date;
  /** Gains an entry for each node that may fail to read a value. */
  sites: Site[];
  findings: Findings;
}

type NodeOf<Kind, Node = ExprNode> = Node extends { kind: infer Kinds }
  ? Kind extends Kinds
    ? Node
    : never
  : never;

/** What a rule has for lowering one node: its scope, and its children by key. */
interface Lowering extends NodeScope {
  child: (key: string, node: ExprNode, needs?: Need) => Checked;
}

const NEEDS = {
  text: { fits: (type: DataType) => type.kind === 'string', empty: STRING },
  'true or false': { fits: (type: DataType) => type.kind === 'bool', empty: BOOL },
  'a date': { fits: isTemporal, empty: DATE },
  'a number': { fits: isNumeric, empty: INT64 },
};
type Need = keyof typeof NEEDS;

const unary =
  (needs: Need, build: (input: Expr) => Expr) =>
  (node: { input: ExprNode }, { child }: Lowering) =>
    derived([child('input', node.input, needs)], build);
const changeCase = (name: string) =>
  unary('text', (input) => FUNCTIONS.get(name)!.build([input], { lambdas: [], now: new Date(0) }));
const datePart = (part: string) => unary('a date', (input) => call(INT64, `${part}(#0)`, input));

const sides = (node: NodeOf<'add'>, { child }: Lowering, needs?: Need): [Checked, Checked] => [
  child('left', node.left, needs),
  child('right', node.right, needs),
];
const sum = (kind: Parameters<typeof arithmetic>[0]) => (node: NodeOf<'add'>, scope: Lowering) =>
  derived(sides(node, scope), (left, right) => arithmetic(kind, left, right));
const comparison = (kind: Parameters<typeof compare>[0]) => (node: NodeOf<'eq'>, scope: Lowering) =>
  derived(sides(node, scope), (left, right) => compare(kind, left, right));

/** The right side is a branch not taken when the left one is `decisive`. */
const logic = (operator: string, decisive: boolean) => (node: NodeOf<'and'>, scope: Lowering) => {
  const [left, right] = sides(node, scope, 'true or false');
  const decided = derived([left], (value) => call(BOOL, `#0 IS ${decisive}`, value));
  const both = derived([right], (value) => call(BOOL, `#0 ${operator} #1`, left.value, value));
  return chosen(decided, { value: literal(BOOL, decisive) }, both);
};

const args = (node: { args: ExprNode[] }, { child }: Lowering) =>
  node.args.map((arg, index) => child(`args/${index}`, arg));

function inOneType(kind: string, parts: Checked[]): Checked[] {
  const values = unify(
    kind,
    parts.map(({ value }) => value),
  );
  return parts.map((part, index) => ({ ...part, value: values[index]! }));
}

const RULES: { [Kind in ExprNode['kind']]: (node: NodeOf<Kind>, scope: Lowering) => Checked } = {
  col: ({ name }, { columns, anyColumn }) => ({
    value: anyColumn ? literal(NULL, null) : column(requireColumn(columns, name)),
  }),
  str: ({ value }) => ({ value: text(value) }),
  num: ({ value }) => ({ value: literal(Number.isSafeInteger(value) ? INT64 : FLOAT64, value) }),
  bool: ({ value }) => ({ value: literal(BOOL, value) }),
  null: () => ({ value: literal(NULL, null) }),

  add: sum('add'),
  sub: sum('sub'),
  mul: sum('mul'),
  div: sum('div'),
  eq: comparison('eq'),
  ne: comparison('ne'),
  gt: comparison('gt'),
  lt: comparison('lt'),
  ge: comparison('ge'),
  le: comparison('le'),
  and: logic('AND', false),
  or: logic('OR', true),
  not: unary('true or false', (input) => call(BOOL, 'NOT #0', input)),

  upper: changeCase('upper'),
  lower: changeCase('lower'),
  trim: unary('text', trimmed),
  concat: (node, scope) =>
    derived(args(node, scope), (...parts) =>
      call(
        STRING,
        `concat_ws(#0, ${holes(parts, ', ', 1)})`,
        text(node.sep ?? ''),
        ...parts.map((part) => cast(part, STRING)),
      ),
    ),
  substring: ({ input, start, length }, { child }) =>
    derived([child('input', input, 'text')], (value) => {
      const from = start < 0 ? `greatest(length(#0) - ${-start}, 0) + 1` : start + 1;
      return call(STRING, `substring(#0, ${from}${length == null ? '' : `, ${length}`})`, value);
    }),
  contains: ({ input, pattern }, { child }) =>
    derived([child('input', input, 'text'), child('pattern', pattern, 'text')], (...both) =>
      call(BOOL, 'contains(#0, #1)', ...both),
    ),

  if: (node, { child }) => {
    const condition = child('cond', node.cond, 'true or false');
    const [taken, other] = inOneType('if', [child('then', node.then), child('else', node.else)]);
    return chosen(condition, taken!, other!);
  },
  coalesce: (node, scope) => firstPresent(inOneType('coalesce', args(node, scope))),

  year: datePart('year'),
  month: datePart('month'),
  day: datePart('day'),
  parse_date: ({ input, format }, { child, sites, wanted }) =>
    guarded(child('input', input, 'text'), sites, `a date in the format ${format}`, (value) =>
      wanted?.kind === 'timestamp'
        ? inUtc(parseTime(value, format), trimmed(value))
        : call(DATE, '#0::DATE', parseTime(value, format)),
    ),
  from_unix: ({ input, unit }, { child }) =>
    derived([child('input', input, 'a number')], (value) => {
      const micros = `(#0::${value.type.kind === 'int64' ? 'BIGINT' : 'DOUBLE'} * ${unit === 'ms' ? 1e3 : 1e6})::BIGINT`;
      return checked(attempted(TIMESTAMP, `make_timestamp(${micros})`, value), [value], value);
    }),
  cast: ({ input, to, scale }, { child, sites }) =>
    guarded(child('input', input), sites, to, (value) => cast(value, declaredType({ type: to, scale }))),

  lookup_ref: ({ lookup_id, input }, { child, lookups }) => {
    const value = child('input', input);
    if (!lookups.has(lookup_id)) throw unknownName('lookup', lookup_id, [...lookups.keys()]);
    const lookup = lookups.get(lookup_id);
    return derived([value], (given) =>
      lookup ? lookupExpr(lookup, cast(given, STRING)) : literal(NULL, null),
    );
  },
  sql: ({ expression }, { columns, now, anyColumn }) => ({
    value: anyColumn
      ? literal(NULL, null)
      : inColumnType(within('/expression', () => compileSpark(expression, { columns, now }))),
  }),
  occurrence: (node, scope) =>
    derived(args(node, scope), (...keys) =>
      call(
        INT64,
        `row_number() OVER (PARTITION BY #0, ${holes(keys, ', ', 2)} ORDER BY #1)`,
        RANK,
        column(ORIGIN),
        ...keys,
      ),
    ),
  source_file: (_, { files }) => ({
    value: call(STRING, `from_json(#0, '["VARCHAR"]')[#1 + 1]`, text(JSON.stringify(files)), RANK),
  }),
  source_line: () => ({ value: call(INT64, `#0 % ${LINES_PER_FILE}`, column(ORIGIN)) }),
};

/** What a node wants of its children. */
function wantedOf(node: ExprNode, { wanted }: NodeScope): DataType | undefined {
  if (node.kind === 'cast') return declaredType({ type: node.to });
  return node.kind === 'if' || node.kind === 'coalesce' ? wanted : undefined;
}

/** Types a node and lowers it. After a problem it stands as a bare null, which fits anywhere and raises no more. */
export function lowerNode(node: ExprNode, path: string, scope: NodeScope, needs?: Need): Checked {
  const lowered = scope.findings.attempt(path, () => {
    const child: Lowering['child'] = (key, inner, need) =>
      lowerNode(inner, `${path}/${key}`, { ...scope, wanted: wantedOf(node, scope) }, need);
    const rule = RULES[node.kind] as (node: ExprNode, scope: Lowering) => Checked;
    const result = rule(node, { ...scope, child });
    const { type } = result.value;
    if (needs && type.kind !== 'null' && !NEEDS[needs].fits(type)) {
      throw typeError(`This gives ${typeName(type)} where ${needs} is needed.`);
    }
    return result;
  }) ?? { value: literal(NULL, null) };
  return needs && lowered.value.type.kind === 'null'
    ? { ...lowered, value: literal(NEEDS[needs].empty, null) }
    : lowered;
}
