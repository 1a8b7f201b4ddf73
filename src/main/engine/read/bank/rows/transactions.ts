import type { BankTransaction } from '../../../../../shared/bank-reading.ts';
import { formatMoney } from '../../text/amounts.ts';
import { findDateColumns } from '../roles/text-roles.ts';
import { withRole } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import type { AccountRows } from './accounts.ts';
import type { Chain } from './balances.ts';
import { joinDescription, partyReader } from './descriptions.ts';
import type { RowReader } from './entries.ts';
import { legReader } from './exchanges.ts';

/** `chains` go with `groups`, and `factor` turns the amounts as written into their effect on the account. */
export function toTransactions(
  groups: AccountRows[],
  chains: Chain[],
  factor: bigint,
  reader: RowReader,
): BankTransaction[] {
  const { roles, clues, readDate } = reader;
  const partyOf = partyReader(roles, clues.table.data);
  const legsOf = legReader(reader);
  // The day of the download would make one row look like two in overlapping files.
  const otherDates = findDateColumns(clues).filter(
    ({ number, header, exact, distinct }) => number !== roles.date && (exact || !header || distinct > 1),
  );
  const [kind] = withRole(clues.columns, 'type');
  const transactions: BankTransaction[] = [];
  for (const [index, { entries }] of groups.entries()) {
    const { links, sense } = chains[index]!;
    const balances = new Map<number, bigint | null>();
    for (const { line, balance, edge } of links) if (!edge) balances.set(line, balance);
    for (const entry of entries) {
      const { row, date } = entry;
      if (entry.fate !== 'transaction' || date === null) continue;
      const legs = legsOf(entry, { amount: entry.amount * factor - entry.fee, currency: entry.currency });
      for (const [leg, { amount, currency }] of legs.entries()) {
        const party = partyOf(row, amount > 0n);
        const texts = (roles.description ?? []).map((column) => cellAt(row, column));
        const balance = balances.get(row.line) ?? null;
        transactions.push({
          line: row.line,
          date,
          dates: [
            date,
            ...otherDates.map(({ number }) => readDate(cellAt(row, number))).filter((day) => day !== null),
          ],
          description:
            joinDescription([party, ...texts, entry.moreWords.join(' ')]) || cellAt(row, kind?.number),
          counterparty: party || null,
          amount: formatMoney(amount),
          currency,
          balance: balance === null ? null : formatMoney(balance * sense),
          bankId: (leg === 0 && cellAt(row, roles.bank_id).replaceAll(/^'|'$/g, '')) || null,
          accountNumber: entry.account,
        });
      }
    }
  }
  return withUniqueIds(transactions);
}

/** An id that two rows share identifies neither, and a spreadsheet's `1.2E+11` has lost its digits. */
export function withUniqueIds(transactions: BankTransaction[]): BankTransaction[] {
  const ids = transactions.flatMap(({ bankId, accountNumber }) =>
    bankId === null ? [] : [`${accountNumber}\n${bankId}`],
  );
  const unique = new Set(ids).size === ids.length && !ids.some((id) => /\d[eE]\+\d+$/.test(id));
  return unique ? transactions : transactions.map((transaction) => ({ ...transaction, bankId: null }));
}
