import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { currencyIn, currencyOf } from '../../text/currencies.ts';
import { type Column, withRole } from '../table/columns.ts';
import { best } from '../tally.ts';
import { MONEY_ROLES } from '../words/header-roles.ts';

export function holdsCurrencies({ shape, values }: Column): boolean {
  return shape === 'text' && values.every((value) => currencyOf(value.toUpperCase()) !== undefined);
}

/** The column that gives the currency of the chosen amount: the fullest, the steadiest, then the nearest. */
export function findCurrency(free: Column[], columns: Column[], taken: ColumnRoles): Column | undefined {
  const amount = columns[(taken.amount ?? taken.debit ?? taken.credit ?? 0) - 1];
  if (!amount || currencyIn(amount.header)) return undefined;
  const isNamed = ({ role, exact, filled }: Column) =>
    role === 'currency' ? exact || amount.role !== 'billed_amount' : !role && filled > 0.9;
  const candidates = free.filter(
    (column) => holdsCurrencies(column) && isNamed(column) && !isOfPurchase(column, amount, free, columns),
  );
  return best(
    candidates,
    ({ number, distinct, filled }) => filled * 100 - distinct * 10 - Math.abs(number - amount.number - 0.1),
  );
}

/** Beside an amount that was passed over, a currency that changes or is often empty is the purchase's own. */
function isOfPurchase(currency: Column, amount: Column, free: Column[], columns: Column[]): boolean {
  const sparse = currency.filled < 0.9;
  // With a fee column, the amount that was passed over is the gross one, in the same currency.
  if ((currency.distinct === 1 && !sparse) || withRole(columns, 'fee').length > 0) return false;
  const isBeside = ({ number }: Column) => Math.abs(number - currency.number) === 1;
  const isBetween = ({ number }: Column) => number < currency.number && currency.number < amount.number;
  const rivals = withRole(free, 'foreign', ...MONEY_ROLES).filter(
    (other) => other.shape === 'number' && (isBeside(other) || isBetween(other)),
  );
  return rivals.some((rival) => rival.role !== 'foreign' || sparse || !isBeside(amount) || isBetween(rival));
}
