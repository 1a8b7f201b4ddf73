import { compareNumbers } from './account-number.ts';
import { compareSections } from './compare-sections.ts';
import type { Member } from './group-accounts.ts';
import type { Pairs } from './pair-rows.ts';
import { type Entry, type Section, shareDays } from './section.ts';
import { supersededRows } from './superseded-rows.ts';

export interface Transaction {
  /** Every row that shows it, at most one of each statement, in order of arrival. */
  copies: Entry[];
  /** The row that goes into the table; none when every copy is superseded. */
  counted?: Entry;
}

export interface Merged {
  transactions: Transaction[];
  superseded: Set<Entry>;
}

/** Sets of rows that are one transaction. No set ever holds two rows of one section. */
class Copies {
  readonly #sets = new Map<Entry, Map<Section, Entry>>();

  of(entry: Entry): Map<Section, Entry> {
    if (!this.#sets.has(entry)) this.#sets.set(entry, new Map([[entry.section, entry]]));
    return this.#sets.get(entry)!;
  }

  /** The rows by transaction. Most stand in one file only, and are given no set. */
  group(entries: Entry[]): Entry[][] {
    return [...Map.groupBy(entries, (entry) => this.#sets.get(entry) ?? entry).values()];
  }

  #join(a: Entry, b: Entry): boolean {
    const [kept, joined] = [this.of(a), this.of(b)];
    if (kept === joined) return true;
    for (const section of joined.keys()) if (kept.has(section)) return false;
    for (const entry of joined.values()) this.#sets.set(entry, kept.set(entry.section, entry));
    return true;
  }

  /** A third file may have paired identical rows the other way round; those left over then pair with each other. */
  add(pairs: Pairs): void {
    const crossed = [...pairs].filter(([a, b]) => !this.#join(a, b));
    for (const alike of Map.groupBy(crossed, ([a]) => a.byDay).values()) {
      for (const [a, partner] of alike) {
        if (!this.of(a).has(partner.section)) alike.some(([, b]) => this.#join(a, b));
      }
    }
  }
}

/** The first to arrive, unless an export that reaches further has amended the amount, as a tip does. */
function rowToCount(copies: Entry[]): Entry | undefined {
  let counted = copies[0];
  for (const copy of copies) {
    const amends = copy.amount !== counted!.amount && copy.section.days.last >= counted!.section.days.last;
    if (amends) counted = copy;
  }
  return counted;
}

/** Counts each transaction of one account once. `members` are in order of arrival. */
export function mergeOverlaps(members: Member[]): Merged {
  const copies = new Copies();
  const superseded = new Set<Entry>();
  for (const [index, b] of members.entries()) {
    for (const a of members.slice(0, index)) {
      if (a.section.statement === b.section.statement || !shareDays(a.section, b.section)) continue;
      const [older, newer] = a.replaces.includes(b.section.statement) ? [b, a] : [a, b];
      const replaced = newer.replaces.includes(older.section.statement);
      const { pairs, affinity } = compareSections(older.section, newer.section, replaced);
      const numbers = compareNumbers(a.section.accountNumber, b.section.accountNumber);
      // A folder named for a bank may hold several of its accounts, each with the same monthly fee.
      if (numbers === 'different' && affinity < 1) continue;
      copies.add(pairs);
      const surelyOneAccount =
        affinity > 0 || numbers === 'same' || (a.word !== undefined && a.word === b.word);
      if (!replaced || !surelyOneAccount) continue;
      for (const entry of supersededRows(older.section, newer.section, pairs)) superseded.add(entry);
    }
  }
  const transactions = copies.group(members.flatMap((member) => member.section.entries)).map((rows) => ({
    copies: rows,
    counted: rowToCount(superseded.size === 0 ? rows : rows.filter((row) => !superseded.has(row))),
  }));
  return { transactions, superseded };
}
