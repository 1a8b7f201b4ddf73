import type { Source } from '../../../../shared/config/source.ts';
import type { Member } from './group-accounts.ts';
import { renamed } from './user-choices.ts';

export interface NamedMember extends Member {
  /** `word` before any renaming. */
  spoken?: string;
}

interface AccountName {
  /** As the table shows it. */
  name: string;
  /** Before any renaming: the key under `accounts` that renames it. */
  key: string;
}

/** A group keeps the name that its oldest statement had, so a name, and any renaming of it, stays with its rows. */
export function nameAccounts(source: Source, groups: NamedMember[][]): Map<NamedMember[], AccountName> {
  const names = new Map<NamedMember[], AccountName>();
  const taken = new Set<string>();
  const give = (group: NamedMember[], key: string, name = renamed(source, key)) => {
    names.set(group, { key, name });
    taken.add(key);
  };
  const unnamed = () => groups.filter((group) => !names.has(group));

  for (const group of groups) {
    const named = group.find((member) => member.word !== undefined);
    if (named) give(group, named.spoken ?? named.word!, named.word);
  }
  for (const group of unnamed()) {
    const saved = group.flatMap((member) =>
      member.saved === undefined || taken.has(member.saved) ? [] : [member.saved],
    );
    const key = saved.find((name) => renamed(source, name) !== name) ?? saved[0];
    if (key !== undefined) give(group, key);
  }
  const reserved = new Set(Object.entries(source.accounts ?? {}).flat());
  for (const group of unnamed()) {
    const number = group[0]!.section.accountNumber;
    let key = number;
    for (
      let n = number ? 2 : 1;
      key === null || taken.has(key) || (key !== number && reserved.has(key));
      n++
    ) {
      key = `${number ?? 'Account'} ${n}`;
    }
    give(group, key);
  }
  return names;
}
