import { abs } from '../../text/amounts.ts';
import { currencyOf } from '../../text/currencies.ts';
import { fold } from '../../text/fold.ts';
import { holdsCurrencies } from '../roles/currency-column.ts';
import { withRole } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import { isExchange } from '../words/directions.ts';
import { phrases } from '../words/vocabulary.ts';
import { readMoney } from './amount-reader.ts';
import type { Entry, RowReader } from './entries.ts';
import { unreadableAmount } from './row-problems.ts';

/** A row's effect on the account in one currency. */
export interface Leg {
  amount: bigint;
  currency: string | null;
}

/**
 * A wallet of several currencies prints what was sent and what arrived. Money in is what arrived, and an exchange
 * between the holder's own currencies is both.
 */
export function legReader(reader: RowReader): (entry: Entry, sent: Leg) => Leg[] {
  const { clues, roles, mark } = reader;
  const received = withRole(clues.columns, 'foreign').filter(
    ({ header }) => roles.direction && !roles.balance && phrases('received').findIn(fold(header)),
  );
  const amounts = received.find(({ shape }) => shape === 'number');
  const currencies = received.find(holdsCurrencies);
  return ({ row }, sent) => {
    const exchanges = isExchange(cellAt(row, roles.direction));
    if (!exchanges && sent.amount <= 0n) return [sent];
    const amount = readMoney(cellAt(row, amounts?.number), mark);
    const currency = currencyOf(cellAt(row, currencies?.number));
    if (amount !== null && currency) return [...(exchanges ? [sent] : []), { amount: abs(amount), currency }];
    if (exchanges) throw unreadableAmount(row, { kind: 'undirected', column: roles.amount! }, reader);
    return [sent];
  };
}
