import type { StepOf } from './step.ts';

/** Which row a `deduplicate` step keeps, in words. */
export function survivor({ strategy, order_by, order_desc }: Partial<StepOf<'deduplicate'>>): string {
  const last = strategy === 'keep_last';
  if (!order_by?.length) return `the ${last ? 'last' : 'first'} row in ingest order`;
  return `the row with the ${Boolean(order_desc) === last ? 'smallest' : 'largest'} ${order_by.join(', then ')}`;
}
