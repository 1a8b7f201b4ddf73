import { fold } from '../../text/fold.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, withRole } from '../table/columns.ts';
import type { Row } from '../table/grid.ts';
import { best } from '../tally.ts';
import { phrases } from '../words/vocabulary.ts';
import { namedPlans } from './named-money.ts';
import type { Plan } from './plan.ts';
import { unnamedPlans } from './unnamed-money.ts';

/** Every way in which the table's columns might give its amounts. */
export function proposePlans(clues: Clues, rows: Row[]): Plan[] {
  const { columns } = clues;
  const named = namedPlans(columns, rows);
  const proposed = [...named, ...unnamedPlans(clues, rows, named.length > 0)];
  // Where the kinds of a row are not all known, the balance may show the direction better.
  const undirected = proposed.flatMap(({ roles: { amount, direction } }) =>
    direction ? [{ roles: { amount }, rank: 0 }] : [],
  );
  const plans = [...proposed, ...undirected];
  const fee = best(withRole(columns, 'fee'), ({ exact }) => Number(exact));
  if (!fee) return plans;
  // A net or total amount includes its fee, and so does the charge for a purchase abroad.
  const includesFee = ({ header }: Column) => phrases('with_fee').findIn(fold(header));
  const separate = fee.exact && !withRole(columns, 'billed_amount', 'amount').some(includesFee);
  return plans.flatMap((plan) => [
    plan,
    { roles: { ...plan.roles, fee: fee.number }, rank: plan.rank && plan.rank + (separate ? 0.01 : -0.01) },
  ]);
}
