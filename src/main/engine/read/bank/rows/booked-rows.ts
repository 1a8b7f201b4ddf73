import { daysBetween } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { columnName, tradeColumns, withRole } from '../table/columns.ts';
import { cellAt, isBlank, rowProblem } from '../table/grid.ts';
import { balanceInTitles } from '../table/titles.ts';
import { commonest, count, trend } from '../tally.ts';
import { wordDirection } from '../words/directions.ts';
import { statusIn } from '../words/labels.ts';
import { phrases } from '../words/vocabulary.ts';
import { type Entry, type RowReader, transactionsIn } from './entries.ts';

const DAYS_PENDING = 7;

/** The newest rows, where they alone lack a booking date or a balance, are not booked yet, unless they or the closing balance say so. */
export function settleUnbookedRows(entries: readonly Entry[], { roles, clues, mark }: RowReader): void {
  const booking = withRole(clues.columns, 'booking_date').find(({ shape }) => shape === 'date');
  const rows = transactionsIn(entries);
  if (trend(rows.flatMap(({ date }) => date ?? [])) < 0) rows.reverse();
  const lacking = (column: number | null | undefined) => {
    const has = ({ row }: Entry) => !isBlank(cellAt(row, column));
    const [first, last] = [rows.findIndex(has), rows.findLastIndex(has)];
    return first !== -1 && rows.slice(first, last).every(has) ? rows.slice(last + 1) : [];
  };
  // Some banks print one balance for each day, or just one in all.
  const balanced = rows.filter(({ balance }) => balance !== null);
  const onEveryRow = new Set(balanced.map(({ date }) => date)).size < balanced.length;
  const isPast = ({ date, written }: Entry) =>
    written.kind === 'money' && balanced.length > 2 && (onEveryRow || date !== balanced.at(-1)!.date);
  // A date that only some kinds of row have, such as a trade's settlement, says nothing of the others.
  const unposted = lacking(booking?.number);
  const isUsual =
    tradeColumns(clues.columns).length === 0 &&
    rows.filter(({ row }) => isBlank(cellAt(row, booking?.number))).length === unposted.length;
  const isRecent = ({ date }: Entry) => !date || daysBetween(date, rows.at(-1)!.date ?? date) <= DAYS_PENDING;
  const awaiting =
    isUsual && (unposted.length * 2 <= rows.length || unposted.every(isRecent)) ? unposted : [];
  const unbalanced = lacking(roles.balance).filter(isPast);
  const closing = () =>
    entries.findLast(({ label }) => label === 'closing')?.balance ??
    balanceInTitles(clues.titles, 'closing', mark);
  const isCounted =
    unbalanced.length > 0 &&
    closing() === unbalanced.reduce((sum, { amount, fee }) => sum + amount - fee, balanced.at(-1)!.balance!);
  for (const entry of [...awaiting, ...(isCounted ? [] : unbalanced)]) {
    if (entry.date !== null && statusIn(cellAt(entry.row, roles.status)) !== 'booked') entry.fate = 'pending';
  }
}

/** A row whose status is unknown, and not that of the rows that count, may have moved no money, unless it has a balance. */
export function refuseUnknownStatus(entries: readonly Entry[], { roles, clues }: RowReader): void {
  if (!roles.status) return;
  const statusAt = ({ row }: Entry) => cellAt(row, roles.status);
  const isUnknown = (status: string) =>
    !statusIn(status) && !wordDirection(status) && !phrases('stands').findIn(fold(status));
  const rows = transactionsIn(entries).filter((entry) => !isBlank(statusAt(entry)));
  // Money in may have a word of its own for being booked.
  for (const oneWay of Map.groupBy(rows, ({ amount }) => amount > 0n).values()) {
    const statuses = oneWay.map(statusAt);
    const usual = statuses.find((status) => statusIn(status) === 'booked') ?? commonest(statuses);
    const odd = oneWay.find(
      (entry) => entry.balance === null && statusAt(entry) !== usual && isUnknown(statusAt(entry)),
    );
    if (!odd) continue;
    throw rowProblem(odd.row, {
      code: 'unknown-status',
      column: columnName(clues.columns, roles.status),
      message: `Tarn does not know whether a row with the status “${statusAt(odd)}” moved any money, as those with “${usual}” did.`,
      hint: 'Delete such lines if they did not. If every row counts, choose no status column for this file (`columns.status`: null).',
    });
  }
}

/**
 * The balance knows better than a status. A reversed payment that the bank undid with a row of its own did move it, as
 * did a pending one that booked rows build on. A wallet's completed authorisation did not.
 */
export function settleStatusByBalance(entries: readonly Entry[], { roles }: RowReader): void {
  if (!roles.status && entries.every(({ fate }) => fate !== 'reverted')) return;
  const rows = entries.filter(
    ({ fate, balance, date }) =>
      balance !== null && date !== null && ['transaction', 'pending', 'reverted'].includes(fate),
  );
  if (trend(rows.map(({ date }) => date!)) < 0) rows.reverse();
  const purses = Map.groupBy(
    rows,
    ({ row }) => `${cellAt(row, roles.account)} ${cellAt(row, roles.currency)}`,
  );
  for (const purse of purses.values()) settlePurse(purse);
}

/** `rows` share one balance, and the oldest is first. */
function settlePurse(rows: Entry[]): void {
  const steps = rows.slice(1).map((entry, index) => {
    const change = entry.balance! - rows[index]!.balance!;
    return { entry, moved: change === entry.amount - entry.fee, still: change === 0n };
  });
  const lastBooked = steps.findLastIndex(({ entry, moved }) => moved && entry.fate === 'transaction');
  const isExact =
    steps.every(({ moved, still }) => moved || still) &&
    count(steps, ({ moved }) => moved) * 2 > steps.length;
  steps.forEach(({ entry, moved, still }, index) => {
    if (moved && !still && (entry.fate === 'reverted' || index < lastBooked)) entry.fate = 'transaction';
    if (still && !moved && isExact && entry.fate === 'transaction') entry.fate = 'pending';
  });
}
