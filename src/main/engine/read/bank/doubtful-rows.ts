import { abs } from '../text/amounts.ts';
import { type AccountRows, chainOf } from './accounts.ts';
import type { Chain } from './balances.ts';
import { wordDirection } from './directions.ts';
import { type Entry, fateOfLabel, type RowReader, wordsOf } from './entries.ts';
import { isDate } from './grid.ts';
import { unreadableAmount, unreadableDate } from './row-problems.ts';
import { sole, trend } from './tally.ts';

const transactionsIn = (entries: readonly Entry[]) => entries.filter(({ fate }) => fate === 'transaction');

/** A dated row named `Opening balance` or `Total` is a summary, unless its numbers show it to be a transaction. */
export function settleLabelledRows(entries: readonly Entry[]): void {
  const rows = transactionsIn(entries);
  const labelled = rows.filter(({ label }) => label !== null);
  if (labelled.length === 0) return;
  const plain = rows.filter(({ label }) => label === null);
  const sum = (test: (amount: bigint) => boolean) =>
    plain.reduce((total, { amount }) => (test(amount) ? total + amount : total), 0n);
  const totals =
    plain.length > 1
      ? [sum(() => true), sum((amount) => amount > 0n), sum((amount) => amount < 0n)].map(abs)
      : [];
  const opens = labelled.some(({ label }) => label === 'opening');
  for (const entry of labelled) {
    const { label, amount, balance } = entry;
    const moves = balance !== null && amount !== 0n && abs(amount) !== abs(balance);
    const outside =
      plain.length > 0 && (entry.row.line < plain[0]!.row.line || entry.row.line > plain.at(-1)!.row.line);
    const shop = label === 'total' || label === 'maybe_balance';
    const addsUp =
      amount === 0n || (outside && (totals.includes(abs(amount)) || (opens && label === 'maybe_balance')));
    const isSummary = shop
      ? addsUp || (label === 'maybe_balance' && balance !== null && !moves)
      : !moves || (outside && label === 'turnover');
    if (isSummary) entry.fate = fateOfLabel(label!);
  }
}

/** Some statements print a date only on the first row of each day, and some list pending rows first with none. */
export function settleUndatedRows(entries: readonly Entry[], reader: RowReader): void {
  const rows = transactionsIn(entries);
  if (rows.every(({ date }) => date !== null)) return;
  const dated = rows.filter(({ date }) => date !== null);
  const oncePerDay =
    rows.length - dated.length > 1 && dated.every(({ date }, index) => date !== dated[index - 1]?.date);
  const balanced = dated.length > 0 && dated.every(({ balance }) => balance !== null);
  const newestFirst = trend(dated.map(({ date }) => date!)) < 0;
  let heading: string | null = null;
  for (const entry of entries) {
    if (entry.date !== null) {
      heading = entry.date;
    } else if (entry.fate === 'transaction') {
      const atNewEnd = newestFirst ? heading === null : entry.row.line > (dated.at(-1)?.row.line ?? 0);
      if (balanced && atNewEnd && entry.balance === null) entry.fate = 'pending';
      else if (
        heading !== null &&
        (oncePerDay || (entry.balance !== null && isOnlyDateMissing(entry, dated)))
      )
        entry.date = heading;
      else throw unreadableDate(entry.row, reader);
    }
  }
}

/** The rows on both sides have the same date. */
function isOnlyDateMissing({ row }: Entry, dated: Entry[]): boolean {
  const next = dated.findIndex((other) => other.row.line > row.line);
  return next > 0 && dated[next]!.date === dated[next - 1]!.date && !row.cells.some(isDate);
}

/** A dated row with no amount is a note only if the balances around it show that no money is missing. */
export function settleBlankRows(group: AccountRows, chain: Chain, reader: RowReader): void {
  const blank = transactionsIn(group.entries).filter(({ written }) => written.kind === 'blank');
  if (blank.length === 0) return;
  const broken = new Set(chain.breaks.map(({ link }) => link));
  const first = chain.links.findIndex(({ balance }) => balance !== null);
  const proven = new Set<number>();
  let closes = false;
  for (const link of chain.links.slice(first + 1).toReversed()) {
    if (link.balance !== null) closes = !broken.has(link);
    if (closes) proven.add(link.line);
  }
  let owner: Entry | undefined;
  for (const entry of transactionsIn(group.entries)) {
    if (entry.written.kind !== 'blank') {
      owner = entry;
      continue;
    }
    const words = wordsOf(entry.row, reader);
    const bareBalance = entry.balance !== null && words.length === 0;
    if (!proven.has(entry.row.line) && !bareBalance) throw unreadableAmount(entry.row, entry.written, reader);
    entry.fate = entry.balance !== null ? 'balance' : owner?.date === entry.date ? 'continuation' : 'title';
    if (entry.fate === 'continuation') owner?.moreWords.push(...words);
  }
}

/** A reversed payment that the bank undid with a row of its own did move the balance. */
export function restoreReversedRows(entries: readonly Entry[]): void {
  if (!entries.some(({ fate, balance }) => fate === 'reverted' && balance !== null)) return;
  const rows = entries.filter(
    ({ fate, balance }) => balance !== null && (fate === 'transaction' || fate === 'reverted'),
  );
  const step = trend(rows.flatMap(({ date }) => date ?? [])) < 0 ? 1 : -1;
  rows.forEach((entry, index) => {
    const before = rows[index + step]?.balance;
    const moved =
      before != null && entry.amount !== 0n && before + entry.amount - entry.fee === entry.balance;
    if (moved && entry.date !== null) entry.fate = 'transaction';
  });
}

/** Where amounts have no sign and no flag, each goes the way that the balance went. */
export function directByBalance(group: AccountRows, reader: RowReader): void {
  const { newestFirst } = chainOf(group, 1n, reader);
  const ordered = newestFirst ? group.entries.toReversed() : group.entries;
  const wordsKey = ({ row }: Entry) => wordsOf(row, reader).join(' ');
  const undirected: Entry[] = [];
  let before: bigint | null = null;
  for (const entry of ordered) {
    const change = before === null || entry.balance === null ? null : entry.balance - before;
    if (entry.fate === 'transaction' && change !== null && abs(change) === entry.amount)
      entry.amount = change;
    else if (entry.fate === 'transaction' && entry.amount !== 0n) undirected.push(entry);
    before = entry.balance;
  }
  // The oldest row has no balance before it. Its twins, or else its words, must tell.
  for (const entry of undirected) {
    const twins = ordered.filter((other) => other !== entry && wordsKey(other) === wordsKey(entry));
    const alike = twins.length > 0 ? sole(twins.map(({ amount }) => (amount < 0n ? -1 : 1))) : undefined;
    const worded = wordDirection(wordsKey(entry));
    const direction = worded ?? (alike === -1 || twins.length > 1 ? alike : undefined);
    if (!direction || undirected.length > 1)
      throw unreadableAmount(entry.row, { kind: 'undirected', column: reader.roles.amount! }, reader);
    entry.amount *= BigInt(direction);
  }
}
