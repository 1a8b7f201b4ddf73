import type {
  BankTransaction,
  ColumnRoles,
  DateOrder,
  DecimalMark,
  Reconciliation,
  Sign,
} from '../../../../shared/bank-reading.ts';
import { decideDateOrder } from './conventions/date-order.ts';
import { decideDecimalMark } from './conventions/decimal-mark.ts';
import { decideSign } from './conventions/sign.ts';
import { decideDateRoles, detectRoles, withChoices } from './roles/roles.ts';
import { chainOf, groupByAccount, placeEntries } from './rows/accounts.ts';
import { holds, toReconciliation } from './rows/balances.ts';
import { refuseUnknownStatus, settleStatusByBalance, settleUnbookedRows } from './rows/booked-rows.ts';
import {
  directByBalance,
  settleBlankRows,
  settleLabelledRows,
  settleUndatedRows,
} from './rows/doubtful-rows.ts';
import { type Entry, lacksOnlyDate, readEntries, type RowReader, rowReader } from './rows/entries.ts';
import { unreadableDate } from './rows/row-problems.ts';
import { settleBatchParts, settleOuterBalances, settleSubtotals } from './rows/sum-rows.ts';
import { toTransactions } from './rows/transactions.ts';
import type { Clues, Decision } from './table/clues.ts';
import type { Section } from './table/tables.ts';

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

/** `savedRoles` stand in for detection. */
export function readTable(clues: Clues, savedRoles?: ColumnRoles): TableReading {
  const dateRoles = decideDateRoles(clues, savedRoles);
  const dateOrder = decideDateOrder(clues, [
    dateRoles.date,
    ...(dateRoles.booking_date ? [dateRoles.booking_date] : []),
  ]);
  const decimalMark = decideDecimalMark(clues);
  const roles = withChoices(
    savedRoles ?? detectRoles(clues, dateRoles, decimalMark.value, dateOrder.value),
    clues,
  );
  const reader = rowReader(clues, roles, decimalMark.value, dateOrder.value);

  const entries = clues.table.sections.flatMap((section) => readSection(section, reader));
  const firstRow = clues.table.data[0] ?? entries.find((entry) => lacksOnlyDate(entry, reader))?.row;
  if (
    firstRow &&
    entries.every(({ date, fate }) => date === null && fate !== 'pending' && fate !== 'balance')
  )
    throw unreadableDate(firstRow, reader);
  const titles = entries.filter(({ fate }) => fate === 'title').map(({ row }) => row);
  const groups = groupByAccount(entries, [...clues.titles, ...titles]);
  if (roles.direction && roles.direction === roles.balance) {
    for (const group of groups) directByBalance(group, reader);
  }

  const asWritten = groups.map((group) => chainOf(group, 1n, reader));
  const sign = decideSign(entries, reader, asWritten);
  const factor = sign.value === 'out-negative' ? 1n : -1n;
  const chains = factor > 0n ? asWritten : groups.map((group) => chainOf(group, factor, reader));
  if (roles.fee && !savedRoles && chains.some(({ breaks }) => breaks.length > 0)) {
    // Opening and closing balances may show that the amounts include their fees.
    const inclusive = readTable(clues, { ...roles, fee: null });
    if (inclusive.reconciliations.every(({ status }) => status !== 'broken')) return inclusive;
  }
  if (!savedRoles && !chains.every(holds)) refuseUnknownStatus(entries, reader);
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

function readSection(section: Section, reader: RowReader): Entry[] {
  const entries = readEntries(section, reader);
  settleStatusByBalance(entries, reader);
  settleLabelledRows(entries);
  settleSubtotals(entries);
  settleBatchParts(entries, reader);
  settleOuterBalances(entries, reader);
  placeEntries(entries, section.titles, reader);
  settleUnbookedRows(entries, reader);
  settleUndatedRows(entries, reader);
  return entries;
}
