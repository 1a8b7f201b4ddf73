import type { DecimalMark } from '../../../../../shared/bank-reading.ts';
import type { Clues } from '../table/clues.ts';
import { withRole } from '../table/columns.ts';
import type { Row } from '../table/grid.ts';
import { best } from '../tally.ts';
import { oddsOfSeparateFee } from './fees.ts';
import { namedPlans } from './named-money.ts';
import type { Plan } from './plan.ts';
import { unnamedPlans } from './unnamed-money.ts';

/** Every way in which the table's columns might give its amounts. */
export function proposePlans(clues: Clues, rows: Row[], mark: DecimalMark): Plan[] {
  const { columns } = clues;
  const named = namedPlans(columns, rows);
  const proposed = [...named, ...unnamedPlans(clues, rows, named.length > 0)];
  // Where the kinds of a row are not all known, the balance may show the direction better.
  // A bank that is known to sign its amounts needs no flag, though a few positive rows would suggest it.
  const undirected = proposed.flatMap(({ roles: { amount, direction }, rank }) =>
    direction ? [{ roles: { amount }, rank: clues.known?.sign && rank ? rank + 0.05 : 0 }] : [],
  );
  const plans = [...proposed, ...undirected];
  const fee = best(withRole(columns, 'fee'), ({ exact }) => Number(exact));
  if (!fee) return plans;
  return plans.flatMap((plan) => [
    plan,
    {
      roles: { ...plan.roles, fee: fee.number },
      rank: plan.rank && plan.rank + oddsOfSeparateFee(fee, plan.roles, clues, rows, mark) / 100,
    },
  ]);
}
