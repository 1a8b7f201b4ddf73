import { abs } from '../../text/amounts.ts';
import { sole, trend } from '../tally.ts';
import { wordDirection } from '../words/directions.ts';
import { type AccountRows, chainOf } from './accounts.ts';
import type { Chain } from './balances.ts';
import { type Entry, fateOfLabel, type RowReader, transactionsIn, wordsOf } from './entries.ts';
import { unreadableAmount, unreadableDate } from './row-problems.ts';

const MOST_TOTALS = 20;

/** A dated row named `Opening balance` or `Total` is a summary, unless its numbers show it to be a transaction. */
export function settleLabelledRows(entries: readonly Entry[]): void {
  const rows = transactionsIn(entries);
  const labelled = rows.filter(({ label, date }) => label !== null && date !== null);
  const mayBeShop = ({ label }: Entry) => label === 'total' || label === 'maybe_balance';
  for (const entry of labelled) {
    if (!mayBeShop(entry) && (!movesBalance(entry) || entry.label === 'turnover'))
      entry.fate = fateOfLabel(entry.label!);
  }
  // Further kinds of balance, under names of the bank's own, repeat the closing one.
  const ending = rows.findLastIndex(({ amount }) => amount !== rows.at(-1)!.amount) + 1;
  const closing = rows.findIndex(
    ({ fate, label }, at) => at >= ending && fate === 'balance' && label !== 'opening',
  );
  if (closing > 0 && (rows[closing]!.date ?? '') > (rows[0]!.date ?? ''))
    for (const entry of rows.slice(closing)) entry.fate = 'balance';
  const opening = labelled.find(({ label }) => label === 'opening')?.amount ?? 0n;
  const left = transactionsIn(rows).filter(({ date }) => date !== null);
  for (const entry of new Set([left[0], left.at(-1)])) {
    if (entry && mayBeShop(entry) && sumsUp(entry, left, opening)) entry.fate = fateOfLabel(entry.label!);
  }
  for (const entry of labelled)
    if (entry.amount === 0n && entry.fee === 0n) entry.fate = fateOfLabel(entry.label!);
}

/** A row that states a balance has it as its amount, or has only one of the two. */
function movesBalance({ amount, balance }: Entry): boolean {
  return balance !== null && amount !== 0n && abs(amount) !== abs(balance);
}

/** Whether a row at the table's edge is dated last and holds the sum of the others, or the balance after them. */
function sumsUp(entry: Entry, rows: Entry[], opening: bigint): boolean {
  const others = rows.filter((other) => other !== entry);
  if (others.some(({ date }) => date !== null && date > entry.date!)) return false;
  const sum = others.reduce((total, { amount }) => total + amount, 0n);
  if (entry.label === 'maybe_balance') return opening !== 0n && entry.amount === opening + sum;
  const repeats = others.some(({ amount }) => abs(amount) === abs(entry.amount));
  const ownBalance = entry.balance !== null && others.every(({ balance }) => balance !== entry.balance);
  return entry.amount === sum && !repeats && !ownBalance;
}

/** A row with money and no date is a total, a pending row, or one of a day whose date is printed only once. */
export function settleUndatedRows(entries: readonly Entry[], reader: RowReader): void {
  const [dated = [], undated = []] = [true, false].map((has) =>
    transactionsIn(entries).filter(({ date }) => (date !== null) === has),
  );
  if (undated.length === 0) return;
  for (const entry of undated
    .filter(({ label }) => label !== null)
    .slice(-MOST_TOTALS)
    .toReversed()) {
    if (repeatsTotal(entry, transactionsIn(entries))) entry.fate = fateOfLabel(entry.label!);
  }
  const balanced = dated.length > 0 && dated.every(({ balance }) => balance !== null);
  const newestFirst = trend(dated.map(({ date }) => date!)) < 0;
  const neverRepeats = dated.every(({ date }, index) => date !== dated[index - 1]?.date);
  const oncePerDay = neverRepeats && transactionsIn(undated).length > 1;
  let heading: string | null = null;
  for (const entry of entries) {
    if (entry.date !== null) heading = entry.date;
    if (entry.date !== null || entry.fate !== 'transaction') continue;
    const atNewEnd = newestFirst ? heading === null : entry.row.line > (dated.at(-1)?.row.line ?? 0);
    if (balanced && atNewEnd && entry.balance === null && !entry.label) entry.fate = 'pending';
    else if (heading !== null && oncePerDay) entry.date = heading;
    else throw unreadableDate(entry.row, reader);
  }
}

/** Whether a row holds the sum of the rows above it, of their money in or out, or one of their balances. */
function repeatsTotal(entry: Entry, rows: Entry[]): boolean {
  const above = rows.filter(
    ({ row, label, date }) => row.line < entry.row.line && (date !== null || label === null),
  );
  const sum = (test: (amount: bigint) => boolean) =>
    above.reduce((total, { amount }) => (test(amount) ? total + amount : total), 0n);
  const totals = [
    sum(() => true),
    sum((amount) => amount > 0n),
    sum((amount) => amount < 0n),
    above[0]?.balance,
    above.at(-1)?.balance,
  ];
  return totals.some((total) => total != null && abs(total) === abs(entry.amount));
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
