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
): string[] {
  const records = new Map(
    [...statements].map(([id, kept]) => {
      const saved: Kept['ids'] = {};
      return [id, { kept, fresh: isNew(kept), histories: new Map(Object.entries(kept.ids)), saved }];
    }),
  );
  const rows = transactions.map(({ copies }) =>
    copies.map((entry) => {
      const [own, { fresh, histories, saved }] = [ownId(seed, entry), records.get(entry.section.statement)!];
      return { own, history: histories.get(own) ?? [own], fresh, saved };
    }),
  );
  const turns = rows.map((copies) =>
    copies.reduce((turn, { fresh, history }) => Math.min(turn, fresh ? 2 : history.length - 1), 2),
  );

  const ids = rows.map(() => '');
  const taken = new Set<string>();
  const isFree = (id: string) => !taken.has(id);
  for (const turn of [0, 1, 2]) {
    rows.forEach((copies, index) => {
      if (turns[index] !== turn) return;
      const free = copies.map(({ history }) => history.find(isFree));
      taken.add((ids[index] = free.find((each) => each && cited.has(each)) ?? free.find(Boolean) ?? ''));
    });
  }
  rows.forEach((copies, index) => {
    let id = ids[index]!;
    if (id === '') {
      id = copies[0]!.own;
      while (taken.has(id)) id = toId(id);
      taken.add((ids[index] = id));
    }
    for (const { own, history, fresh, saved } of copies) {
      const first = fresh ? id : history.at(-1)!;
      if (id !== own || first !== own) saved[own] = first === id ? [id] : [id, first];
    }
  });
  for (const { kept, saved } of records.values()) kept.ids = saved;
  return ids;
}
