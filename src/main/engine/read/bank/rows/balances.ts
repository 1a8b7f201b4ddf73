import type { Reconciliation } from '../../../../../shared/bank-reading.ts';
import { formatMoney } from '../../text/amounts.ts';
import { best, trend } from '../tally.ts';

/** A transaction, or a row that only states a balance. */
export interface Link {
  line: number;
  date: string;
  amount: bigint;
  balance: bigint | null;
  edge?: 'opening' | 'closing';
}

export interface Chain {
  /** Oldest first, in the order in which the balances follow each other. */
  links: Link[];
  /** 1 where the balance rises with money in, and -1 where it is a debt that rises with money out. */
  sense: 1n | -1n;
  newestFirst: boolean;
  /** How many balances were compared with the one before. */
  checks: number;
  breaks: { link: Link; expected: bigint }[];
}

/** Finds the order and the sense in which the balances of one account follow from its amounts, or come closest. */
export function chainBalances(links: readonly Link[]): Chain {
  const [openings, closings] = (['opening', 'closing'] as const).map((edge) => {
    const found = links.filter((link) => link.edge === edge);
    return found.length === 1 ? found : [];
  }) as [Link[], Link[]];
  const body = links.filter((link) => link !== openings[0] && link !== closings[0]);
  const direction = trend(body.map(({ date }) => date));
  // One step between two dates may be a purchase that was booked late. A debt read backwards, though, is just what
  // balances before each row look like.
  const ordersFor = (sense: bigint) =>
    Math.abs(direction) > (sense > 0n ? 1 : 0) ? [direction < 0] : [direction < 0, direction >= 0];
  const tried: Chain[] = [];
  for (const arrange of ARRANGEMENTS) {
    for (const sense of [1n, -1n] as const) {
      for (const newestFirst of ordersFor(sense)) {
        const ordered = arrange(newestFirst ? body.toReversed() : body, sense);
        const chain = check([...openings, ...ordered, ...closings], sense, newestFirst);
        if (chain.breaks.length === 0 && (chain.checks > 0 || tried.length === 0)) return chain;
        if (chain.checks > 0) tried.push(chain);
      }
    }
  }
  return best(tried, ({ checks, breaks }) => checks - 2 * breaks.length)!;
}

function check(links: Link[], sense: Chain['sense'], newestFirst: boolean): Chain {
  const chain: Chain = { links, sense, newestFirst, checks: 0, breaks: [] };
  let expected: bigint | null = null;
  for (const link of links) {
    if (expected !== null) expected += link.amount * sense;
    if (link.balance === null) continue;
    if (expected !== null) chain.checks++;
    if (expected !== null && expected !== link.balance) chain.breaks.push({ link, expected });
    expected = link.balance;
  }
  return chain;
}

/** The ways in which banks order rows and print balances, commonest first. */
const ARRANGEMENTS: ((links: Link[], sense: bigint) => Link[])[] = [
  (links) => links,
  (links) => days(links).flatMap((day) => day.toReversed()),
  followWithinDays,
  (links) => days(links).flatMap(withClosingBalanceOnly),
  (links, sense) => links.map((link) => withBalanceAfter(link, sense)),
];

function days(links: Link[]): Link[][] {
  const byDate = Map.groupBy(links, ({ date }) => date);
  return [...byDate.keys()].sort().map((date) => byDate.get(date)!);
}

/** Within a day the rows may stand in any order; each is followed by the one that starts from its balance. */
function followWithinDays(links: Link[], sense: bigint): Link[] {
  let balance: bigint | null = null;
  return days(links).flatMap((day) => {
    const before = (link: Link) => (link.balance === null ? null : link.balance - link.amount * sense);
    const starting = Map.groupBy(day.toReversed(), before);
    const after = new Set(day.map((link) => link.balance));
    const left = new Set([...day.filter((link) => !after.has(before(link))), ...day]);
    const ordered: Link[] = [];
    for (const fallback of left) {
      for (
        let link: Link | undefined = take(starting.get(balance), left) ?? fallback;
        link;
        link = take(starting.get(balance), left)
      ) {
        left.delete(link);
        ordered.push(link);
        balance = link.balance;
      }
      if (left.delete(fallback)) left.add(fallback);
    }
    return ordered;
  });
}

function take(candidates: Link[] | undefined, left: Set<Link>): Link | undefined {
  while (candidates?.length && !left.has(candidates.at(-1)!)) candidates.pop();
  return candidates?.pop();
}

/** Some banks print the day's closing balance on each of its rows, or on its first. */
function withClosingBalanceOnly(day: Link[]): Link[] {
  const balances = new Set(day.flatMap(({ balance }) => balance ?? []));
  if (balances.size !== 1) return day;
  const [balance = null] = balances;
  return day.map((link, index) => ({ ...link, balance: index === day.length - 1 ? balance : null }));
}

/** Some print the balance before each transaction. */
function withBalanceAfter(link: Link, sense: bigint): Link {
  return link.balance === null ? link : { ...link, balance: link.balance + link.amount * sense };
}

/** Whether most of the balances follow from the amounts. */
export function holds({ checks, breaks }: Chain): boolean {
  return checks > breaks.length * 2;
}

export function toReconciliation(
  chain: Chain,
  accountNumber: string | null,
  currency: string | null,
): Reconciliation {
  const { links, sense } = chain;
  const sum = (part: Link[]) => part.reduce((total, { amount }) => total + amount, 0n);
  const first = links.findIndex(({ balance }) => balance !== null);
  const last = links.findLastIndex(({ balance }) => balance !== null);
  const known = first !== -1;
  return {
    accountNumber,
    currency,
    status: chain.checks === 0 ? 'unchecked' : chain.breaks.length === 0 ? 'reconciled' : 'broken',
    opening: known ? formatMoney(links[first]!.balance! * sense - sum(links.slice(0, first + 1))) : null,
    closing: known ? formatMoney(links[last]!.balance! * sense + sum(links.slice(last + 1))) : null,
    breaks: chain.breaks.map(({ link, expected }) => ({
      line: link.line,
      expected: formatMoney(expected * sense),
      found: formatMoney(link.balance! * sense),
    })),
  };
}
