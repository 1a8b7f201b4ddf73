import { column } from '../expr.ts';
import { currentOrder, dedup, type Relation } from '../plan.ts';
import { CODE } from './identity.ts';
import { stack } from './stack.ts';

/** One row for each code in some published mappings. A later row, and a later mapping, wins. */
export function latestByCode(mappings: Relation[]): Relation {
  const all = stack(mappings);
  return dedup(all, [column(CODE)], currentOrder(all, true));
}
