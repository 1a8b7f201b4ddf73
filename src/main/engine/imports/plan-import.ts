import type { Import } from '../../../shared/config/import.ts';
import type { Findings } from '../compile/config-problem.ts';
import type { Relation } from '../compile/plan.ts';
import { lowerStep, planSteps } from '../compile/steps/plan-steps.ts';
import type { StepScope } from '../compile/steps/step-scope.ts';
import type { Producer } from '../lake/graph.ts';
import { applyTransform } from './transforms.ts';

export type ImportProducer = Extract<Producer, { kind: 'import' }>;

/** Plans an import's transforms over one fetch. `path` is the import's JSON Pointer. */
export const planImport = (
  { id, transforms }: Import,
  input: Relation,
  scope: StepScope,
  path: string,
  findings?: Findings,
) =>
  planSteps(
    input,
    {
      owner: `Import ${id}`,
      steps: transforms,
      lower: (step, stepping) =>
        'config' in step ? applyTransform(stepping.input, step) : lowerStep(step, stepping),
      path: `${path}/transforms`,
      findings,
    },
    scope,
  );
