import type { Step, StepOf } from '../../../../shared/config/step.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { configError, type Findings } from '../config-problem.ts';
import { NULL } from '../data-type.ts';
import { literal } from '../expr.ts';
import { filter, type Relation } from '../plan.ts';
import { generateId, publishIds, resolveIds } from './identity.ts';
import { aggregationJoin, plainJoin, sequentialJoin } from './joins.ts';
import {
  addColumn,
  coerceTypes,
  deduplicate,
  filterRows,
  injectValue,
  pairRows,
  renameColumns,
  selectColumns,
  unpivot,
} from './shaping.ts';
import { type Stepping, type StepScope, withColumns, without } from './step-scope.ts';
import { mapTaxonomy } from './taxonomy.ts';

const STEPS: { [Type in Step['type']]: (step: StepOf<Type>, scope: Stepping) => Relation } = {
  coerce_types: coerceTypes,
  filter: filterRows,
  deduplicate,
  pair_off: pairRows,
  add_column: addColumn,
  rename_columns: renameColumns,
  select_columns: selectColumns,
  drop_columns: ({ columns }, { input }) => without(input, columns),
  inject_value: injectValue,
  join: plainJoin,
  sequential_join: sequentialJoin,
  aggregation_join: aggregationJoin,
  unpivot,
  generate_id: generateId,
  id_mapping_output: publishIds,
  id_mapping_join: resolveIds,
  taxonomy_mapping: mapTaxonomy,
};

/** The steps whose rows out need a count of their own. Any other gives the rows that it got or that it joined. */
const CHANGE_ROW_COUNT = ['filter', 'deduplicate', 'pair_off', 'unpivot', 'limit', 'dedup'];

/** The names under which `watch` counts the rows of a step's join and of its output. Input is the output of -1. */
export const joinCount = (index: number) => `join ${index}`;
export const outputCount = (index: number) => `output ${index}`;

export function lowerStep(step: Step, scope: Stepping): Relation {
  return (STEPS[step.type] as (step: Step, scope: Stepping) => Relation)(step, scope);
}

export interface StepsPlan {
  relation: Relation;
  published: Stepping['published'];
}

export interface StepList<Item> {
  /** Names the list in a failure: "Promotion brands". */
  owner: string;
  steps: readonly Item[];
  lower(step: Item, scope: Stepping): Relation;
  /** The list's JSON Pointer. */
  path: string;
  /** With these, problems are noted and the plan may be undefined; without, the first is thrown. */
  findings?: Findings;
}

/** Lowers steps one after another into a single plan. */
export function planSteps<Item extends { type: string }>(
  input: Relation,
  list: StepList<Item>,
  scope: StepScope,
): StepsPlan | undefined {
  const { watch = (relation) => relation } = scope;
  const published: Stepping['published'] = [];
  let relation = watch(input, outputCount(-1));

  for (const [index, step] of list.steps.entries()) {
    const site = `${list.owner}, step ${index + 1} (${step.type})`;
    const watchJoin: Stepping['watchJoin'] = (joined, missed, kept) => {
      const counted = watch(checkNames(joined), joinCount(index), missed);
      return kept ? watch(filter(counted, kept), outputCount(index)) : counted;
    };
    try {
      relation = checkNames(list.lower(step, { ...scope, input: relation, site, published, watchJoin }));
      if (CHANGE_ROW_COUNT.includes(step.type)) relation = watch(relation, outputCount(index));
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const path = `${list.path}/${index}`;
      if (!list.findings) {
        const { message, code, path: inner = '' } = error.problem;
        throw new ProblemError({
          ...error.problem,
          code: code.replace(/^config-/, ''),
          message: `${site}: ${message}`,
          path: path + inner,
        });
      }
      list.findings.add(path, error);
      const after = despite(step as unknown as Step, relation);
      if (!after) return undefined;
      relation = after;
    }
  }
  return { relation, published };
}

/** The columns after a faulty step, where they are plain enough for later steps still to be checked. */
function despite(step: Step, input: Relation): Relation | undefined {
  const unknown = (name: string) => withColumns(input, [{ name, expr: literal(NULL, null) }], '');
  if (step.type === 'add_column') return unknown(step.column);
  if (step.type === 'generate_id') return unknown(step.output_column ?? 'id');
  return ['filter', 'deduplicate', 'pair_off', 'id_mapping_output'].includes(step.type) ? input : undefined;
}

function checkNames(relation: Relation): Relation {
  const names = relation.columns.map(({ name }) => name.toLowerCase());
  const twice = relation.columns.find((_, index) => names.indexOf(names[index]!) !== index);
  if (twice)
    throw configError(
      'duplicate',
      `This step gives two columns named "${twice.name}".`,
      'Rename or drop one, or give it an alias.',
    );
  if (names.length === 0) throw configError('missing', 'This step leaves no column.');
  return relation;
}
