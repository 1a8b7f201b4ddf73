import { hash } from 'node:crypto';
import type { Transaction } from './merge-overlaps.ts';
import type { Entry, Section } from './section.ts';

/** 64 bits. Users hang things on these ids, so the encoding never changes. */
const toId = (...parts: unknown[]) => hash('sha256', JSON.stringify(parts)).slice(0, 16);

const ownIds = new WeakMap<Section, Map<Entry, string>>();

/** The id that a row would have if no other file existed. It leaves out the account's name, which may change. */
export function ownId(seed: string, entry: Entry): string {
  const { section } = entry;
  if (!ownIds.has(section)) {
    const occurrences = new Map<string, number>();
    const ids = section.entries.map((each): [Entry, string] => {
      const content = `${each.row.date} ${each.amount} ${each.row.description}`;
      occurrences.set(content, (occurrences.get(content) ?? 0) + 1);
      return [each, toId(seed, section.accountNumber, content, occurrences.get(content))];
    });
    ownIds.set(section, new Map(ids));
  }
  return ownIds.get(section)!.get(entry)!;
}

/** The ids that a config mentions, such as those of transactions whose category the user has set. */
export const citedIds = (config: unknown) => new Set(JSON.stringify(config).match(/\b[0-9a-f]{16}\b/g));

/**
 * Gives each transaction, oldest arrival first, an id that one of its rows had. Where two transactions have become
 * one, a cited id is the one that survives; where one has become two, the later goes back to an id of its own.
 */
export function assignIds(
  transactions: Transaction[],
  seed: string,
  lastId: (entry: Entry) => string,
  cited: ReadonlySet<string>,
): Map<Transaction, string> {
  const ids = new Map<Transaction, string>();
  const taken = new Set<string>();
  const give = (transaction: Transaction, id: string) => {
    ids.set(transaction, id);
    taken.add(id);
  };
  for (const transaction of transactions) {
    const free = transaction.copies.map(lastId).filter((id) => !taken.has(id));
    if (free.length > 0) give(transaction, free.find((id) => cited.has(id)) ?? free[0]!);
  }
  for (const transaction of transactions.filter((each) => !ids.has(each))) {
    let id = ownId(seed, transaction.copies[0]!);
    while (taken.has(id)) id = toId(id);
    give(transaction, id);
  }
  return ids;
}
