import { compareNumbers, haveOneForm } from './account-number.ts';
import { compareSections } from './compare-sections.ts';
import { compareNames } from './file-names.ts';
import type { Section, Span } from './section.ts';

/** A section with all that is known of its account, apart from its rows. */
export interface Member {
  section: Section;
  fileName: string;
  /** The account that the user put it in. */
  word?: string;
  /** Whether files that nobody named may be guessed into that account, as they may after a split. */
  takesGuesses: boolean;
  /** The account that it was in after the last run. */
  saved?: string;
  /** The evidence for `saved` may have been forgotten, so `saved` goes before any guess. */
  fixed: boolean;
  /** The statements whose file this one's took the place of. */
  replaces: readonly string[];
}

interface Link {
  a: Member;
  b: Member;
  /** A link joins two groups unless something at least as strong holds them apart. */
  strength: number;
}

const STRENGTH = {
  word: 1e12,
  number: 1e9,
  name: 50,
  otherName: 0.6,
  fixed: 0.2,
  otherNumber: 0.2,
  guess: 0.1,
  saved: 0.01,
} as const;

const texts = new WeakMap<Section, Set<string>>();

function textsOf(section: Section): Set<string> {
  if (!texts.has(section)) texts.set(section, new Set(section.entries.map((entry) => entry.text)));
  return texts.get(section)!;
}

/** From 0 to 1. It only chooses among the accounts that a file could be of, and never pairs a row. */
function resemblance(a: Section, b: Section): number {
  const [ours, theirs] = [textsOf(a), textsOf(b)];
  let shared = 0;
  for (const text of ours) if (theirs.has(text)) shared++;
  return shared / (ours.size + theirs.size);
}

const meet = (early: Span, late: Span) =>
  early.first < early.last && early.last === late.first && late.first < late.last;

const followsOn = (early: Section, late: Section) =>
  meet(early.days, late.days) || meet(early.bookedDays, late.bookedDays);

const isReplacement = (a: Member, b: Member) =>
  a.replaces.includes(b.section.statement) || b.replaces.includes(a.section.statement);

/** Above zero for one account, below zero for two. */
function evidence(a: Member, b: Member): number {
  const oneLayout = a.section.layout === b.section.layout;
  const numbers = compareNumbers(a.section.accountNumber, b.section.accountNumber);
  if (a.section.statement === b.section.statement) return -Infinity;
  if (numbers === 'different' && (oneLayout || haveOneForm(a.section.accountNumber, b.section.accountNumber)))
    return -Infinity;
  if (a.word !== undefined && b.word !== undefined) return a.word === b.word ? STRENGTH.word : -Infinity;

  const { affinity, pairs } = compareSections(a.section, b.section, isReplacement(a, b));
  if (numbers === 'same') return STRENGTH.number + affinity;
  // A name outweighs a few missing rows or a shared fee, but not the balances.
  const names = oneLayout && numbers === 'unknown' ? compareNames(a.fileName, b.fileName) : 'unknown';
  if (names === 'same' && Math.abs(affinity) < STRENGTH.name) return STRENGTH.name;
  if (names === 'different' && Math.abs(affinity) < STRENGTH.otherName) return -STRENGTH.otherName;
  // One shared row can be chance when the files may come from different banks, unless it joins them end to end.
  const byChance =
    !oneLayout &&
    !followsOn(a.section, b.section) &&
    !followsOn(b.section, a.section) &&
    numbers !== 'alike' &&
    pairs.size === 1 &&
    affinity > 0 &&
    affinity <= 1;
  if (affinity !== 0 && !byChance) return affinity;
  if (a.fixed && b.fixed) return a.saved === b.saved ? STRENGTH.fixed : -STRENGTH.fixed;
  return numbers === 'different' ? -STRENGTH.otherNumber : 0;
}

/** With no evidence, files of one layout are taken for one account: most people have one at each bank. */
function guess(a: Member, b: Member, contested: boolean): number {
  const numbers = compareNumbers(a.section.accountNumber, b.section.accountNumber);
  const open = a.takesGuesses && b.takesGuesses;
  if (numbers === 'alike' || (open && a.section.layout === b.section.layout)) {
    return STRENGTH.guess * (1 + (contested ? resemblance(a.section, b.section) : 0));
  }
  return a.saved !== undefined && a.saved === b.saved ? STRENGTH.saved : 0;
}

/** The pairs whose `strength` is not zero. */
function linksOf(members: Member[], strengthOf: (a: Member, b: Member) => number): Link[] {
  const links: Link[] = [];
  for (const b of members) {
    for (const a of members) {
      if (a === b) break;
      const strength = strengthOf(a, b);
      if (strength !== 0) links.push({ a, b, strength });
    }
  }
  return links;
}

class Group {
  readonly members: Member[];
  /** The strongest evidence against joining each other group. */
  readonly apart = new Map<Group, number>();

  constructor(member: Member) {
    this.members = [member];
  }

  holdApart(other: Group, strength: number): void {
    const strongest = Math.max(strength, this.apart.get(other) ?? 0);
    this.apart.set(other, strongest);
    other.apart.set(this, strongest);
  }
}

/**
 * Sorts members, given in order of arrival, into accounts. The strongest evidence is used first, whenever it
 * arrived, so a later file corrects an earlier guess, and files that come together fare like those that come singly.
 */
export function groupAccounts<M extends Member>(members: M[]): M[][] {
  const groups = new Map<Member, Group>(members.map((member) => [member, new Group(member)]));
  const join = (links: Link[]) => {
    const joining = links.filter((link) => link.strength > 0).sort((x, y) => y.strength - x.strength);
    for (const { a, b, strength } of joining) {
      const [kept, joined] = [groups.get(a)!, groups.get(b)!];
      if (kept === joined || strength <= (kept.apart.get(joined) ?? 0)) continue;
      for (const [other, against] of joined.apart) if (other !== kept) kept.holdApart(other, against);
      for (const member of joined.members) groups.set(member, kept);
      kept.members.push(...joined.members);
    }
  };
  const links = linksOf(members, evidence);
  const contested = new Set<string>();
  for (const { a, b, strength } of links) {
    if (strength > 0) continue;
    groups.get(a)!.holdApart(groups.get(b)!, -strength);
    if (a.section.layout === b.section.layout) contested.add(a.section.layout);
  }
  join(links);
  // Any evidence outweighs a guess, so only the groups that it has left undecided need one.
  const isOpen = (a: Group, b: Group) => a !== b && !a.apart.has(b);
  join(
    linksOf(members, (a, b) =>
      isOpen(groups.get(a)!, groups.get(b)!) ? guess(a, b, contested.has(a.section.layout)) : 0,
    ),
  );
  return [...Map.groupBy(members, (member) => groups.get(member)!).values()];
}
