import type { Mapping, Table } from '../../../../shared/config/mapping.ts';
import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { configError, namesOf, unknownName } from '../config-problem.ts';
import { BOOL, type Column, findColumn, STRING } from '../data-type.ts';
import { call, column, type Expr, fail, isNull, literal, type NamedExpr, when } from '../expr.ts';
import { project, type Relation, withHidden } from '../plan.ts';
import { declaredColumns } from '../source-columns.ts';
import { asDeclared } from './cast.ts';
import { type Checked, derived, type Site } from './faults.ts';
import { lowerNode, type NodeScope } from './nodes.ts';

/** The hidden columns in which a mapping says what becomes of each row. */
export const FAULT: Column = { name: `${HIDDEN_PREFIX}fault`, type: STRING };
export const RESCUED: Column = { name: `${HIDDEN_PREFIX}rescued`, type: BOOL };
/** Always null: computing it is what fails the mapping. */
const OVERFLOW = `${HIDDEN_PREFIX}overflow_in_`;
export const KEPT: Column = { name: `${HIDDEN_PREFIX}kept`, type: BOOL };

export interface MappingPlan {
  /** Every source row with the table's columns, and those of FAULT, RESCUED and KEPT that can occur. */
  relation: Relation;
  sites: Site[];
  /** The columns that are stored just as their nodes give them, with no rounding to the table's type. */
  unconverted: string[];
}

const marksOf = ({ fault, rescued, overflow }: Checked, stage: 'columns' | 'where'): NamedExpr[] => [
  ...(overflow
    ? [
        {
          name: `${OVERFLOW}${stage}`,
          expr: when(isNull(overflow), literal(BOOL, null), fail(BOOL, 'overflows its type', overflow)),
        },
      ]
    : []),
  ...(fault ? [{ name: FAULT.name, expr: fault }] : []),
  ...(rescued ? [{ name: RESCUED.name, expr: rescued }] : []),
];

/** A hidden column of the relation, where it has it. */
export const markOf = (relation: Relation, mark: Column): Expr | undefined =>
  findColumn(relation.hidden, mark.name) && column(mark);

/** Plans a mapping over a source's rows. With no `table`, because its id is unknown, only the nodes are checked. */
export function planMapping(
  mapping: Mapping,
  source: Relation,
  table: Table | undefined,
  path: string,
  given: Omit<NodeScope, 'columns' | 'sites'>,
): MappingPlan {
  const { findings } = given;
  const scope: NodeScope = { ...given, columns: source.columns, sites: [] };
  const declared = table && declaredColumns(table.schema);

  const parts = mapping.columns.map(({ name, expr }, index) => {
    const at = `${path}/columns/${index}`;
    const target = declared && findColumn(declared, name);
    const part = lowerNode(expr, `${at}/expr`, { ...scope, wanted: target?.type });
    if (declared && !target)
      findings.add(`${at}/name`, unknownName(`column of ${table.id} named`, name, namesOf(declared)));
    const stored =
      target &&
      findings.attempt(`${at}/expr`, () => derived([part], (value) => asDeclared(value, target.type)));
    return { ...(stored ?? part), name, converted: stored?.value !== part.value };
  });
  findings.noRepeats(
    'column',
    parts.map(({ name }, index) => [name, `${path}/columns/${index}/name`]),
  );

  const outputs = (declared ?? parts).map(({ name }, index) => {
    const part = findColumn(parts, name);
    if (!part) {
      const hint = 'Give it an expression; `{"kind": "null"}` leaves it empty.';
      findings.add(
        `${path}/columns`,
        configError('missing', `The table's column "${name}" is not mapped.`, hint),
      );
    }
    return { name, expr: part?.value ?? literal(declared![index]!.type, null) };
  });
  const site = `Mapping ${mapping.id}`;
  const evaluated = project(
    source,
    outputs,
    site,
    marksOf(
      derived(parts, () => literal(BOOL, true)),
      'columns',
    ),
  );
  const unconverted = namesOf(parts.filter(({ converted }) => !converted));
  if (!mapping.where) return { relation: evaluated, sites: scope.sites, unconverted };

  const test = lowerNode(
    mapping.where,
    `${path}/where`,
    { ...scope, columns: evaluated.columns },
    'true or false',
  );
  const earlier = { value: test.value, fault: markOf(evaluated, FAULT), rescued: markOf(evaluated, RESCUED) };
  const kept = derived([earlier, test], (value) => call(BOOL, '#0 IS TRUE', value));
  const relation = withHidden(
    evaluated,
    [...marksOf(kept, 'where'), { name: KEPT.name, expr: kept.value }],
    site,
  );
  return { relation, sites: scope.sites, unconverted };
}
