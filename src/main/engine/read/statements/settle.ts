import type { BankTransaction, Statement } from '../../../../shared/bank-reading.ts';
import type { Source } from '../../../../shared/config/source.ts';
import { groupAccounts } from './group-accounts.ts';
import { mergeOverlaps } from './merge-overlaps.ts';
import { nameAccounts, type NamedMember } from './name-accounts.ts';
import type { Results } from './read-all.ts';
import type { Kept, Register } from './register.ts';
import { type Entry, type Section, sectionsOf } from './section.ts';
import { assignIds } from './transaction-ids.ts';
import { accountWord, correctionOf, renamed } from './user-choices.ts';

/** What became of one row of a statement. */
export interface Outcome {
  fate: 'transaction' | 'duplicate' | 'superseded';
  id: string;
  account: string;
  /** For a duplicate, the row that is counted in its place. */
  original?: Entry;
}

export interface Account {
  name: string;
  /** The names that `accounts` turns into this one. */
  keys: string[];
  sections: Section[];
}

export interface Settlement {
  accounts: Account[];
  /** By statement id. */
  outcomes: Map<string, Map<BankTransaction, Outcome>>;
}

/** Sections keep their identity from run to run, so that what was worked out about them is found again. */
const knownSections = new WeakMap<Statement, Map<string, Section[]>>();

function membersOf(source: Source, kept: Kept, statement: Statement): NamedMember[] {
  const known = knownSections.get(statement) ?? new Map<string, Section[]>();
  knownSections.set(statement, known);
  if (!known.has(kept.id)) known.set(kept.id, sectionsOf(kept.id, statement));
  const pinned = correctionOf(source, kept)?.account;
  const spoken = pinned === undefined ? accountWord(kept) : undefined;
  return known.get(kept.id)!.map((section) => ({
    section,
    fileName: kept.name,
    word: spoken === undefined ? pinned : renamed(source, spoken),
    spoken,
    takesGuesses: spoken === undefined,
    saved: kept.accounts[section.accountNumber ?? ''],
    fixed: kept.fixed ?? false,
    replaces: kept.replaces,
  }));
}

/** Works out the accounts, which row of each transaction counts, and its id; and saves both in the register. */
export function settle(
  source: Source,
  register: Register,
  results: Results,
  cited: ReadonlySet<string>,
): Settlement {
  const read = [...results].flatMap(([kept, result]) => (result.kind === 'read' ? [{ kept, result }] : []));
  const keptById = new Map(read.map(({ kept }) => [kept.id, kept]));
  const members = read.flatMap(({ kept, result }) => membersOf(source, kept, result));
  const names = new Map(
    [...nameAccounts(source, groupAccounts(members))].flatMap(([group, name]) =>
      group.map((member) => [member.section, name] as const),
    ),
  );
  const byAccount = [...Map.groupBy(members, (member) => names.get(member.section)!.name)];
  const merged = byAccount.map(([, own]) => mergeOverlaps(own));

  const bySection = Map.groupBy(
    merged.flatMap((account) => account.transactions),
    ({ copies }) => copies[0]!.section,
  );
  const transactions = members.flatMap(({ section }) => bySection.get(section) ?? []);
  const ids = assignIds(transactions, register.idSeed, keptById, cited);

  for (const { kept } of read) kept.accounts = {};
  for (const [{ statement, accountNumber }, { key }] of names)
    keptById.get(statement)!.accounts[accountNumber ?? ''] = key;

  const superseded = new Set(merged.flatMap((account) => [...account.superseded]));
  const outcomes: Settlement['outcomes'] = new Map(read.map(({ kept }) => [kept.id, new Map()]));
  for (const [index, { copies, counted }] of transactions.entries()) {
    const id = ids[index]!;
    for (const entry of copies) {
      const fate = superseded.has(entry) ? 'superseded' : entry === counted ? 'transaction' : 'duplicate';
      const [account, original] = [
        names.get(entry.section)!.name,
        fate === 'duplicate' ? counted : undefined,
      ];
      outcomes.get(entry.section.statement)!.set(entry.row, { fate, id, account, original });
    }
  }

  const accounts = byAccount.map(([name, own]) => ({
    name,
    keys: [...new Set(own.map((member) => names.get(member.section)!.key))],
    sections: own.map((member) => member.section),
  }));
  return { accounts, outcomes };
}
