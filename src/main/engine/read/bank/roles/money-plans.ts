import { fold } from '../../text/fold.ts';
import type { Clues } from '../table/clues.ts';
import { withRole } from '../table/columns.ts';
import type { Row } from '../table/grid.ts';
import { best } from '../tally.ts';
import { phrases } from '../words/vocabulary.ts';
import { namedPlans } from './named-money.ts';
import { digitsAt, isNonZero, type Plan } from './plan.ts';
import { unnamedPlans } from './unnamed-money.ts';

/** Every way in which the table's columns might give its amounts. */
export function proposePlans(clues: Clues, rows: Row[]): Plan[] {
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
  // A net or total amount includes its fee, and so does the charge for a purchase abroad.
  const foreign = withRole(columns, 'foreign').filter(({ filled }) => filled < 1);
  const charged = rows.filter((row) => isNonZero(row, fee));
  const isForCurrency =
    charged.length > 0 && charged.every((row) => foreign.some((column) => isNonZero(row, column)));
  // A row that is nothing but its fee would otherwise count twice.
  const isRepeated = (roles: Plan['roles']) =>
    charged.some((row) =>
      [roles.amount, roles.debit].some((at) => at && digitsAt(row, columns[at - 1]!) === digitsAt(row, fee)),
    );
  const isSeparate = ({ roles }: Plan) =>
    fee.exact &&
    !clues.known?.fees_included &&
    !isForCurrency &&
    !isRepeated(roles) &&
    !phrases('with_fee').findIn(fold(columns[(roles.amount ?? 0) - 1]?.header ?? ''));
  return plans.flatMap((plan) => [
    plan,
    {
      roles: { ...plan.roles, fee: fee.number },
      rank: plan.rank && plan.rank + (isSeparate(plan) ? 0.01 : -0.01),
    },
  ]);
}
