import { hash } from 'node:crypto';
import type { Transaction } from './merge-overlaps.ts';
import type { Kept } from './register.ts';
import type { Entry } from './section.ts';

/** 64 bits. Users hang things on these ids, so the encoding never changes. */
const toId = (...parts: unknown[]) => hash('sha256', JSON.stringify(parts)).slice(0, 16);

/** The id that a row would have if no other file existed. It leaves out the account's name, which may change. */
function ownId(seed: string, entry: Entry): string {
  if (entry.ownId) return entry.ownId;
  const { section } = entry;
  const occurrences = new Map<string, number>();
  for (const each of section.entries) {
    const content = `${each.row.date} ${each.amount} ${each.row.description}`;
    occurrences.set(content, (occurrences.get(content) ?? 0) + 1);
    each.ownId = toId(seed, section.accountNumber, content, occurrences.get(content));
  }
  return entry.ownId;
}

/** The ids that a config mentions, such as those of transactions whose category the user has set. */
export const citedIds = (config: unknown) => new Set(JSON.stringify(config).match(/\b[0-9a-f]{16}\b/g));

/** A statement's accounts are saved along with its ids, so without them none of its rows has had an id yet. */
const isNew = (kept: Kept) => Object.keys(kept.accounts).length === 0;

/**
 * Gives each transaction, oldest arrival first, an id that one of its rows had, and saves it with all of them.
 * Where two transactions have become one, a cited id is the one that survives; where they part again, each goes
 * back to its own.
 */
export function assignIds(
  transactions: Transaction[],
  seed: string,
  statements: Map<string, Kept>,
  cited: ReadonlySet<string>,
): Map<Transaction, string> {
  const keptOf = (entry: Entry) => statements.get(entry.section.statement)!;
  const histories = new Map([...statements].map(([id, { ids }]) => [id, new Map(Object.entries(ids))]));
  const historyOf = (entry: Entry) =>
    histories.get(entry.section.statement)!.get(ownId(seed, entry)) ?? [ownId(seed, entry)];
  const fresh = new Set([...statements.values()].filter(isNew));
  const turnOf = (entry: Entry) => (fresh.has(keptOf(entry)) ? 2 : historyOf(entry).length - 1);
  const turns = Map.groupBy(transactions, ({ copies }) => Math.min(...copies.map(turnOf)));

  const ids = new Map<Transaction, string>();
  const taken = new Set<string>();
  const give = (transaction: Transaction, id: string) => {
    ids.set(transaction, id);
    taken.add(id);
  };
  for (const transaction of [0, 1, 2].flatMap((turn) => turns.get(turn) ?? [])) {
    const free = transaction.copies.map((entry) => historyOf(entry).find((id) => !taken.has(id)));
    const id = free.find((each) => each && cited.has(each)) ?? free.find(Boolean);
    if (id) give(transaction, id);
  }
  for (const transaction of transactions.filter((each) => !ids.has(each))) {
    let id = ownId(seed, transaction.copies[0]!);
    while (taken.has(id)) id = toId(id);
    give(transaction, id);
  }

  const saved = new Map([...statements.values()].map((kept): [Kept, Kept['ids']] => [kept, {}]));
  for (const transaction of transactions) {
    const id = ids.get(transaction)!;
    for (const entry of transaction.copies) {
      const first = fresh.has(keptOf(entry)) ? id : historyOf(entry).at(-1)!;
      const own = ownId(seed, entry);
      if (id !== own || first !== own) saved.get(keptOf(entry))![own] = first === id ? [id] : [id, first];
    }
  }
  for (const [kept, own] of saved) kept.ids = own;
  return ids;
}
