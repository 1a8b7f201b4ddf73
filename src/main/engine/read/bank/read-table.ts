import type {
  BankTransaction,
  ColumnRoles,
  DateOrder,
  DecimalMark,
  Reconciliation,
  Sign,
} from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { formatMoney } from '../text/amounts.ts';
import { scanDate } from '../text/dates.ts';
import { type AccountRows, chainOf, groupByAccount, placeEntries } from './accounts.ts';
import { type Chain, toReconciliation } from './balances.ts';
import type { Clues, Decision } from './clues.ts';
import { decideDateOrder } from './date-order.ts';
import { decideDecimalMark } from './decimal-mark.ts';
import { joinDescription, partyReader } from './descriptions.ts';
import {
  directByBalance,
  restoreReversedRows,
  settleBlankRows,
  settleLabelledRows,
  settleUnbookedRows,
  settleUndatedRows,
} from './doubtful-rows.ts';
import { type Entry, readEntries, type RowReader, rowReader } from './entries.ts';
import { cellAt, notAStatement, type Row } from './grid.ts';
import { statusIn } from './labels.ts';
import { findMoneyRoles } from './money-roles.ts';
import { decideSign } from './sign.ts';
import type { Section } from './tables.ts';
import { trend } from './tally.ts';
import { findDateColumns, findDateRoles, findStatusColumn, findTextRoles } from './text-roles.ts';

export interface TableReading {
  reader: RowReader;
  decimalMark: Decision<DecimalMark>;
  dateOrder: Decision<DateOrder>;
  sign: Decision<Sign>;
  entries: Entry[];
  transactions: BankTransaction[];
  reconciliations: Reconciliation[];
  newestFirst: boolean;
}

/** `titlesAbove` gives the rows that introduce a section. `savedRoles` stand in for detection. */
export function readTable(
  clues: Clues,
  titlesAbove: (section: Section) => Row[],
  savedRoles?: ColumnRoles,
): TableReading {
  const chosen = clues.choices.columns ?? {};
  const dateRoles = { ...(savedRoles ?? (chosen.date ? {} : findDateRoles(clues))), ...chosen };
  if (!dateRoles.date) throw notAStatement('no column holds dates');
  const dateColumns = [...new Set([dateRoles.date, dateRoles.booking_date ?? dateRoles.date])];
  const dateOrder = decideDateOrder(clues, dateColumns);
  const decimalMark = decideDecimalMark(clues);
  const roles = checked(
    override(savedRoles ?? detectRoles(clues, dateRoles, decimalMark.value, dateOrder.value), chosen),
    clues,
  );
  const reader = rowReader(clues, roles, decimalMark.value, dateOrder.value);

  const entries = clues.table.sections.flatMap((section) => {
    const found = readEntries(section, reader);
    restoreReversedRows(found);
    settleLabelledRows(found);
    placeEntries(found, titlesAbove(section), reader);
    settleUnbookedRows(found, reader);
    settleUndatedRows(found, reader);
    return found;
  });
  const groups = groupByAccount(entries, [
    ...clues.titles,
    ...entries.flatMap(({ fate, row }) => (fate === 'title' ? [row] : [])),
  ]);
  if (roles.direction && roles.direction === roles.balance)
    for (const group of groups) directByBalance(group, reader);

  const asWritten = groups.map((group) => chainOf(group, 1n, reader));
  const sign = decideSign(entries, reader, asWritten);
  const factor = sign.value === 'out-negative' ? 1n : -1n;
  const chains = factor > 0n ? asWritten : groups.map((group) => chainOf(group, factor, reader));
  groups.forEach((group, index) => settleBlankRows(group, chains[index]!, reader));
  return {
    reader,
    decimalMark,
    dateOrder,
    sign,
    entries,
    transactions: toTransactions(groups, chains, factor, reader),
    reconciliations: groups.map(({ account, currency }, index) =>
      toReconciliation(chains[index]!, account, currency),
    ),
    newestFirst: chains[0]?.newestFirst ?? false,
  };
}

function detectRoles(clues: Clues, dateRoles: ColumnRoles, mark: DecimalMark, order: DateOrder): ColumnRoles {
  const status = findStatusColumn(clues.columns);
  const dateOf = (row: Row) =>
    scanDate(cellAt(row, dateRoles.date) || cellAt(row, dateRoles.booking_date))?.[order];
  const rows = clues.table.data.filter(
    (row) => dateOf(row) && (statusIn(cellAt(row, status)) ?? 'booked') === 'booked',
  );
  const money = choosesMoney(dateRoles)
    ? chosenMoney(clues)
    : findMoneyRoles(clues, mark, { rows, trend: trend(rows.map((row) => dateOf(row)!)) });
  const taken = { ...(status && { status }), ...money, ...dateRoles };
  return { ...taken, ...findTextRoles(clues, taken) };
}

const choosesMoney = ({ amount, debit, credit }: ColumnRoles) => Boolean(amount ?? debit ?? credit);

function chosenMoney({ columns }: Clues): ColumnRoles {
  const balance = columns.find(({ role }) => role === 'balance');
  return balance ? { balance: balance.number } : {};
}

/** One amount column and a pair of columns exclude each other, so choosing one drops the other. */
function override(roles: ColumnRoles, chosen: ColumnRoles): ColumnRoles {
  const dropped = chosen.amount
    ? ['debit', 'credit']
    : choosesMoney(chosen)
      ? ['amount', 'second_amount', 'direction']
      : [];
  const kept = Object.entries(roles).filter(([role]) => !dropped.includes(role));
  return { ...Object.fromEntries(kept), ...chosen };
}

function checked(roles: ColumnRoles, { columns }: Clues): ColumnRoles {
  const beyond = Object.values(roles)
    .flat()
    .find((column) => column && column > columns.length);
  if (beyond) {
    throw new ProblemError({
      code: 'no-such-column',
      message: `Column ${beyond} was chosen, but this file has only ${columns.length}.`,
      hint: 'Correct `columns` for this file, or remove it to have the columns found again.',
    });
  }
  if (!choosesMoney(roles)) throw notAStatement('no column holds amounts of money');
  return roles;
}

function toTransactions(
  groups: AccountRows[],
  chains: Chain[],
  factor: bigint,
  reader: RowReader,
): BankTransaction[] {
  const { roles, clues, readDate } = reader;
  const partyOf = partyReader(roles, clues.table.data);
  const dateColumns = findDateColumns(clues);
  const transactions = groups.flatMap(({ entries }, index) => {
    const { links, sense } = chains[index]!;
    const balances = new Map(
      links.flatMap(({ line, balance, edge }) => (edge ? [] : [[line, balance] as const])),
    );
    return entries.flatMap(({ row, fate, date, ...entry }): BankTransaction[] => {
      if (fate !== 'transaction') return [];
      const amount = entry.amount * factor - entry.fee;
      const party = partyOf(row, amount > 0n);
      const balance = balances.get(row.line) ?? null;
      return [
        {
          line: row.line,
          date: date!,
          dates: [
            ...new Set([date!, ...dateColumns.flatMap(({ number }) => readDate(cellAt(row, number)) ?? [])]),
          ],
          description: joinDescription([
            party,
            ...(roles.description ?? []).map((column) => cellAt(row, column)),
            ...entry.moreWords,
          ]),
          counterparty: party || null,
          amount: formatMoney(amount),
          currency: entry.currency,
          balance: balance === null ? null : formatMoney(balance * sense),
          bankId: cellAt(row, roles.bank_id).replaceAll(/^'|'$/g, '') || null,
          accountNumber: entry.account,
        },
      ];
    });
  });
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
