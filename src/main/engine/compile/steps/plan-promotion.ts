import type { Promotion } from '../../../../shared/config/promotion.ts';
import type { Findings } from '../config-problem.ts';
import type { Relation } from '../plan.ts';
import { lowerStep, planSteps } from './plan-steps.ts';
import type { StepScope } from './step-scope.ts';

export const writeMode = ({ write_mode, merge_keys }: Promotion) =>
  write_mode ?? (merge_keys?.length ? 'merge' : 'overwrite_partition');

/** Plans a promotion's steps over its input. `path` is the promotion's JSON Pointer. */
export const planPromotion = (
  promotion: Promotion,
  input: Relation,
  scope: StepScope,
  path: string,
  findings?: Findings,
) =>
  planSteps(
    input,
    {
      owner: `Promotion ${promotion.dataset_id}`,
      steps: promotion.steps,
      lower: lowerStep,
      path: `${path}/steps`,
      findings,
    },
    scope,
  );
