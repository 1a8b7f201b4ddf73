import { columnsRead } from '../expr.ts';
import type { Relation } from '../plan.ts';
import { isVolatile } from '../spark/tree-facts.ts';

/** The columns whose values may differ between two runs on the same rows, such as those of the clock. */
export function volatileColumns(relation: Relation): Set<string> {
  switch (relation.kind) {
    case 'scan':
      return new Set(relation.volatile);
    case 'union':
      return new Set(relation.inputs.flatMap((input) => [...volatileColumns(input)]));
    case 'join':
      return volatileColumns(relation.left).union(volatileColumns(relation.right));
    case 'project':
    case 'aggregate': {
      const before = volatileColumns(relation.input);
      const changing = relation.outputs.filter(
        ({ expr }) => isVolatile(expr) || !columnsRead(expr).isDisjointFrom(before),
      );
      return new Set(changing.map(({ name }) => name));
    }
    default:
      return volatileColumns(relation.input);
  }
}
