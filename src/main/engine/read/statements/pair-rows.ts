import { sameWords } from './same-words.ts';
import {
  balanceBefore,
  covers,
  type Entry,
  fitsCurrency,
  POSTING_DAYS,
  type Section,
  spanOf,
} from './section.ts';

/** Rows of one section, each with the row of another that is the same transaction. */
export type Pairs = Map<Entry, Entry>;

type Key = (entry: Entry) => string | number | null;
type Candidates = [Entry[], Entry[]];
type Test = (a: Entry, b: Entry) => boolean;

/** With this many rows of equal day and amount and hardly a text in common, the bank has reworded them. */
const REWORDED_ROWS = 3;

/** Pairs rows one to one and in order, so two identical coffees need two partners. */
class Pairing {
  readonly pairs: Pairs = new Map();
  #left: Entry[];
  #right: Entry[];

  constructor(left: Entry[], right: Entry[]) {
    this.#left = left;
    this.#right = right;
  }

  get isComplete(): boolean {
    return this.#left.length === 0 || this.#right.length === 0;
  }

  match(accepts: Test, leftKey: Key, rightKey = leftKey): this {
    if (this.isComplete) return this;
    const waiting = Map.groupBy(this.#right, rightKey);
    waiting.delete(null);
    const taken = new Set<Entry>();
    for (const a of this.#left) {
      const candidates = waiting.get(leftKey(a));
      if (!candidates) continue;
      const index = candidates.findIndex(
        (b) => fitsCurrency(a.row.currency, b.row.currency) && accepts(a, b),
      );
      if (index < 0) continue;
      const [b] = candidates.splice(index, 1) as [Entry];
      this.pairs.set(a, b);
      taken.add(b);
    }
    if (taken.size === 0) return this;
    this.#left = this.#left.filter((a) => !this.pairs.has(a));
    this.#right = this.#right.filter((b) => !taken.has(b));
    return this;
  }
}

/** What is left of a description in whatever encoding it was read. */
const outline = ({ row }: Entry) => row.description.replaceAll(/\P{ASCII}/gu, '?');
const isLatin = ({ row }: Entry) => !/(?!\p{Script=Latin})\p{L}/u.test(row.description);

/** Text that is read in the wrong encoding mostly comes out Latin. Two in another script may share an outline by chance. */
const isGarbled: Test = (a, b) =>
  a.section.encoding !== b.section.encoding && (isLatin(a) || isLatin(b)) && outline(a) === outline(b);

const always: Test = () => true;
const sameText: Test = (a, b) => a.text === b.text || isGarbled(a, b);
const sameBalance: Test = (a, b) => a.balance !== null && a.balance === b.balance;
const near: Test = (a, b) => Math.abs(a.day - b.day) <= POSTING_DAYS;
const bankId: Key = (entry) => entry.row.bankId;
const amountAndBalance: Key = ({ amount, balance }) => (balance === null ? null : `${amount} ${balance}`);
const byDay: Key = (entry) => entry.byDay;
const byBooked: Key = (entry) => entry.byBooked;

/** Some banks number each export afresh: ids count only when two files never give one to unlike rows. */
function idsAgree(left: Section, right: Section): boolean {
  if (!left.hasIds || !right.hasIds) return false;
  const shared = [...new Pairing(left.entries, right.entries).match(always, bankId).pairs];
  return (
    shared.some(([a, b]) => near(a, b)) && shared.every(([a, b]) => a.amount === b.amount || sameText(a, b))
  );
}

/** The balance with which a file enters a day, in whatever order it lists that day's rows. */
function startOfDay(section: Section, day: number): number | null {
  const entries = section.entries.filter((entry) => entry.day === day);
  if (entries.some((entry) => entry.balance === null)) return null;
  const reached = new Set(entries.map((entry) => entry.balance));
  const starts = entries.map(balanceBefore);
  return starts.find((balance) => !reached.has(balance)) ?? starts[0] ?? null;
}

/** What proves that two rows which look the same are two transactions. */
function provenDistinct(left: Section, right: Section, trustIds: boolean): Test {
  const lastShared = Math.min(left.days.last, right.days.last);
  const meetOnOneDay = Math.max(left.days.first, right.days.first) === lastShared;
  const oneLayout = left.layout === right.layout;
  const [leftStart, rightStart] = [left, right].map((side) => startOfDay(side, lastShared));
  const cutWithinDay = meetOnOneDay && leftStart !== null && rightStart !== null && leftStart !== rightStart;
  const idsTell = trustIds || (oneLayout && meetOnOneDay && left.hasIds && right.hasIds);
  return (a, b) =>
    (idsTell && bankId(a) !== null && bankId(b) !== null && bankId(a) !== bankId(b)) ||
    (oneLayout && cutWithinDay && a.balance !== b.balance) ||
    bookedApart(a, b);
}

/** Bought on one day, but each booked on a day that the other's file does not cover whole. */
function bookedApart(a: Entry, b: Entry): boolean {
  if (a.booked === b.booked || a.row.dates.length < 2 || b.row.dates.length < 2) return false;
  const [early, late] = a.booked < b.booked ? [a, b] : [b, a];
  return early.booked <= late.section.bookedDays.first && late.booked >= early.section.bookedDays.last;
}

const sharedDays = (pairs: Pairs) => spanOf([...pairs.keys()].map(({ day }) => day));

/**
 * After a day that two exports share, one has all the other's rows of each day. So where each has a row of one day
 * and amount that the other lacks, the bank has reworded it. So too on that day, if the two share
 * more days after it than a posting takes. A text may also be cut short.
 */
function standsIn(pairs: Pairs): Test {
  const { first, last } = sharedDays(pairs);
  return (a, b) =>
    a.day > first || last - a.day > POSTING_DAYS || a.text.startsWith(b.text) || b.text.startsWith(a.text);
}

/** One of an export's last rows is gone from the next, which has its text and amount a few days on: it was posted. */
function isRedated(pairs: Pairs): Test {
  const { first } = sharedDays(pairs);
  return (a, b) => {
    const [early, late] = a.day < b.day ? [a, b] : [b, a];
    const { last } = early.section.days;
    const wasRecent =
      early.day - first > POSTING_DAYS && last - early.day <= POSTING_DAYS && last < late.section.days.last;
    return (
      wasRecent &&
      a.day !== b.day &&
      near(a, b) &&
      sameText(a, b) &&
      bankId(a) === bankId(b) &&
      a.row.dates.length === 1
    );
  };
}

const rowsOnDaysOf = (section: Section, other: Section) =>
  other.entries.filter((entry) => covers(section, entry)).length;

/** Files of two accounts have few amounts in common, so most of their rows need no closer look. */
const withAmountsOf = ({ amounts }: Section, { entries }: Section) =>
  entries.filter(({ amount }) => amounts.has(amount));

const countAlike = ([left, right]: Candidates, leftKey: Key, rightKey: Key) =>
  new Pairing(left, right).match(always, leftKey, rightKey).pairs.size;

/** One layout may print the day of the purchase where another prints the day of the booking. */
function alignDays(left: Section, right: Section, candidates: Candidates): [Key, Key] {
  const ways: [Key, Key][] = [
    [byDay, byDay],
    [byBooked, byDay],
    [byDay, byBooked],
  ];
  const counts = ways.map((keys) => countAlike(candidates, ...keys));
  // Layouts that both print two dates most likely mean the same by them.
  if ([left, right].every(({ entries }) => entries.some(({ row }) => row.dates.length > 1))) counts[0]! *= 3;
  return ways[counts.indexOf(Math.max(...counts))]!;
}

/**
 * The rows that two sections share, supposing that they are of one account. A pair has one bank id, or else one
 * day and amount together with one balance or one description. Only where the bank words its rows differently
 * throughout do day and amount suffice.
 */
export function pairRows(left: Section, right: Section): Pairs {
  const trustIds = idsAgree(left, right);
  const candidates: Candidates = [withAmountsOf(right, left), withAmountsOf(left, right)];
  const oneLayout = left.layout === right.layout;
  const [leftKey, rightKey] = oneLayout ? [byDay, byDay] : alignDays(left, right, candidates);
  const pairing = trustIds ? new Pairing(left.entries, right.entries) : new Pairing(...candidates);
  const distinct = provenDistinct(left, right, trustIds);
  const onOneDay = (test: Test) => pairing.match((a, b) => test(a, b) && !distinct(a, b), leftKey, rightKey);
  const closestFirst = (test: Test) => {
    onOneDay((a, b) => a.booked === b.booked && test(a, b));
    onOneDay(test);
  };
  if (trustIds) pairing.match(near, bankId);
  if (left.entries.some((entry) => entry.balance !== null)) onOneDay(sameBalance);
  closestFirst(sameText);
  if (pairing.isComplete) return pairing.pairs;

  const alike = countAlike(candidates, leftKey, rightKey);
  // Unrelated files, such as two cards in one folder, have a few days and amounts in common by chance.
  const mostlyAlike = alike > 1 && alike * 2 > Math.max(rowsOnDaysOf(left, right), rowsOnDaysOf(right, left));
  const reworded = mostlyAlike && alike >= REWORDED_ROWS && pairing.pairs.size * 2 < alike;
  if (oneLayout && left.wording !== right.wording) onOneDay(sameWords);
  if (oneLayout && !reworded) {
    if (mostlyAlike && pairing.pairs.size > 1)
      onOneDay(standsIn(pairing.pairs)).match(isRedated(pairing.pairs), ({ amount }) => amount);
    return pairing.pairs;
  }
  closestFirst(sameWords);
  if (mostlyAlike) onOneDay(always);
  return pairing.match(near, amountAndBalance).pairs;
}

/** Of the rows that found no partner, those that a bank has amended: on one day, with one text or one amount. */
export function pairAmended(left: Entry[], right: Entry[]): Pairs {
  const amended: Test = (a, b) => sameText(a, b) !== (a.amount === b.amount);
  return new Pairing(left, right).match(amended, (entry) => entry.day).pairs;
}
