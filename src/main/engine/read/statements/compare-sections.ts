import { pairAmended, pairRows, type Pairs } from './pair-rows.ts';
import {
  balanceBefore,
  covers,
  difference,
  type Entry,
  hasCurrency,
  outerBalances,
  POSTING_DAYS,
  type Section,
  shareDays,
} from './section.ts';

export interface Comparison {
  /** From rows of the first section to rows of the second. */
  pairs: Pairs;
  /** Above zero they are of one account, below zero of two. Its size is about the number of rows that say so. */
  affinity: number;
}

/** The weight of each kind of evidence, beside that of one shared or missing row. */
const WEIGHT = { proof: 100, chain: 0.75, routineRows: 0.5, brokenChain: 0.25 } as const;

/** A missing row weighs more when each file lacks some of the other's. */
const MUTUAL_WEIGHT = 1.5;

const FEW_MISSING = 3;

/** How late a posting is believed to be once several shared rows speak for one account. */
const LONGEST_POSTING_DAYS = 14;

/** Rows that a bank posts to all of a customer's accounts on one day, so that sharing them proves nothing. */
const ROUTINE =
  /\b(fees?|charges?|interest|frais|cotisation|comision|commissione?|canone|tarifa|kosten|avgift|gebyr|oplata|poplatek|zinsen|abschluss)\b|gebuhr|entgelt|kontofuhrung|手数料/;

const compared = new WeakMap<Section, WeakMap<Section, Comparison>>();

const NO_PAIRS: Pairs = new Map();

/** What the balances say of two sections that share no row. A mismatch after a pause is only a gap. */
function chainAffinity(a: Section, b: Section): number {
  const [early, late] = a.days.first + a.days.last <= b.days.first + b.days.last ? [a, b] : [b, a];
  for (const currency of a.currencies) {
    if (!hasCurrency(b, currency)) continue;
    const closing = outerBalances(early, currency)?.closing;
    const opening = outerBalances(late, currency)?.opening;
    if (closing === undefined || opening === undefined) continue;
    if (closing === opening) return closing === 0 ? 0 : WEIGHT.chain;
    if (late.period.first - early.period.last <= 1) return -WEIGHT.brokenChain;
  }
  return 0;
}

/** What the balances of the shared rows say. A row that only one file has may shift all that follow it. */
function balanceAffinity(a: Section, b: Section, pairs: Pairs, unpaired: Entry[]): number {
  const both = [...pairs].filter(([x, y]) => x.balance !== null && y.balance !== null);
  if (both.some(([x, y]) => x.balance === y.balance && x.balance !== 0)) return WEIGHT.proof;
  if (both.length === 0 || a.layout !== b.layout || a.balances.length === 0 || b.balances.length === 0)
    return 0;
  const offsets = new Set(both.map(([x, y]) => Math.abs(difference(x.balance!, y.balance!))));
  const passed = new Set(a.entries.map(balanceBefore));
  const explained =
    offsets.has(0) ||
    unpaired.some((entry) => offsets.has(Math.abs(entry.amount))) ||
    both.some(([, y]) => passed.has(balanceBefore(y)));
  return explained ? 0 : -WEIGHT.proof;
}

/**
 * Whether an export could lack this row of its own account: it was cut within the day, or the row was posted after
 * it ended, or before it began. `lag` is how many days a posting may have taken.
 */
function mayLack(section: Section, entry: Entry, firstShared: number, lag: number): boolean {
  const { days, bookedDays } = section;
  const own = entry.section;
  if (entry.day === days.first || entry.day === days.last) return true;
  if (entry.booked !== entry.day)
    return entry.booked === bookedDays.first || entry.booked === bookedDays.last;
  const postedAfter = own.days.last > days.last && days.last - entry.day <= lag;
  const postedBefore =
    own.days.first < days.first && entry.day - days.first <= lag && entry.day <= firstShared;
  return postedAfter || postedBefore;
}

/** The rows on the other section's days that it lacks. */
function missingFrom(other: Section, section: Section, paired: Set<Entry>): Entry[] {
  return section.entries.filter((entry) => !paired.has(entry) && covers(other, entry));
}

/**
 * Whether one export takes up where the other ends, by their days or by the rows that they share. If they were cut by
 * the day of posting, each may then lack the other's rows of the few days that both have.
 */
function meetAtSeam(a: Section, b: Section, paired: Set<Entry>, missing: number): boolean {
  const [starts, ends] = [b.days.first - a.days.first, b.days.last - a.days.last];
  const overlap = Math.min(a.days.last, b.days.last) - Math.max(a.days.first, b.days.first);
  const leadsTo = (early: Section, late: Section) =>
    paired.has(early.entries.at(-1)!) && paired.has(late.entries[0]!);
  if (overlap >= POSTING_DAYS) return false;
  if (Math.min(starts, ends) > overlap || Math.max(starts, ends) < -overlap) return true;
  return paired.size > 0 && (missing <= FEW_MISSING || leadsTo(a, b) || leadsTo(b, a));
}

function rowAffinity(a: Section, b: Section, pairs: Pairs, replaces: boolean): number {
  const shared = [...pairs.keys()];
  const paired = new Set([...shared, ...pairs.values()]);
  const [onlyA, onlyB] = [missingFrom(b, a, paired), missingFrom(a, b, paired)];
  const byBalance = balanceAffinity(a, b, pairs, [...onlyA, ...onlyB]);
  if (byBalance !== 0) return byBalance + Math.sign(byBalance) * pairs.size;

  const telling = shared.filter((entry) => !ROUTINE.test(entry.text)).length;
  const firstShared = shared.reduce((first, entry) => Math.min(first, entry.day), Infinity);
  const missing = onlyA.length + onlyB.length;
  const atSeam = meetAtSeam(a, b, paired, missing);
  // Late postings are few, so they cannot explain files that each have much that the other lacks.
  const differWidely =
    !atSeam &&
    onlyA.length > 0 &&
    onlyB.length > 0 &&
    missing > Math.max(FEW_MISSING, 2 * telling) &&
    missing * 3 >= a.entries.length + b.entries.length;
  const lag = differWidely ? 0 : telling > 1 ? LONGEST_POSTING_DAYS : POSTING_DAYS;
  const amended = pairAmended(onlyA, onlyB);
  const excused = new Set([...amended].flat());
  const lacked = (section: Section, entries: Entry[]) =>
    entries.filter((entry) => !excused.has(entry) && !mayLack(section, entry, firstShared, lag)).length;
  const [againstA, againstB] = [lacked(b, onlyA), lacked(a, onlyB)];
  const against = againstA + againstB;

  // Two cards are often paid off on one day, so amended rows alone count only if nothing else differs.
  const onlyAmended =
    excused.size === missing && a.days.first === b.days.first && a.days.last === b.days.last;
  if (replaces && (telling > 0 || onlyAmended) && telling + amended.size > against)
    return telling + amended.size;
  if (pairs.size === 0) {
    const byChain = chainAffinity(a, b);
    return byChain > 0 || against === 0 ? byChain : -against;
  }
  if (telling === 0) return missing === 0 ? WEIGHT.routineRows : -missing;
  const isFiltered = telling > 1 && (onlyA.length === 0 || onlyB.length === 0);
  const doubts = amended.size + (againstA > 0 && againstB > 0 ? MUTUAL_WEIGHT * against : against);
  return against === 0 || atSeam || isFiltered || pairs.size > doubts ? telling : -missing;
}

function weigh(a: Section, b: Section, replaces: boolean): Comparison {
  if (!a.currencies.some((ours) => hasCurrency(b, ours)))
    return { pairs: NO_PAIRS, affinity: -WEIGHT.brokenChain };
  if (!shareDays(a, b)) return { pairs: NO_PAIRS, affinity: chainAffinity(a, b) };
  const pairs = pairRows(a, b);
  const sharesId = [...pairs].some(([x, y]) => x.row.bankId !== null && x.row.bankId === y.row.bankId);
  const affinity = rowAffinity(a, b, pairs, replaces);
  return { pairs, affinity: sharesId && a.hasIds && affinity > 0 ? affinity + WEIGHT.proof : affinity };
}

/**
 * What two sections share, and whether their rows and balances are those of one account. `replaces` says that one
 * file took the other's place, which makes a corrected export likelier than another account.
 */
export function compareSections(a: Section, b: Section, replaces = false): Comparison {
  if (replaces || !shareDays(a, b)) return weigh(a, b, replaces);
  const known = compared.get(a) ?? new WeakMap<Section, Comparison>();
  compared.set(a, known);
  if (!known.has(b)) known.set(b, weigh(a, b, false));
  return known.get(b)!;
}
