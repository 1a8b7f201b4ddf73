import { pairAmended, type Pairs } from './pair-rows.ts';
import { covers, type Entry, hasCurrency, POSTING_DAYS, type Section } from './section.ts';

const VALUES = ['date', 'description', 'amount', 'currency', 'balance', 'bankId'] as const;

const sameValues = (a: Entry, b: Entry) => VALUES.every((name) => a.row[name] === b.row[name]);

/**
 * The rows of a statement that give way to the file that replaced it: those on the days that the newer one covers.
 * An export may begin or end within a day, or begin with a late posting, so a row at the edge of those days stays
 * unless the newer file has it, as it was or amended. `pairs` leads from the older section to the newer.
 */
export function supersededRows(older: Section, newer: Section, pairs: Pairs): Entry[] {
  const taken = new Set(pairs.values());
  const amended = pairAmended(
    older.entries.filter((entry) => !pairs.has(entry)),
    newer.entries.filter((entry) => !taken.has(entry)),
  );
  const firstShared = older.entries.findIndex((entry) => pairs.has(entry));
  const lastShared = older.entries.findLastIndex((entry) => pairs.has(entry));
  const followsOn = newer.days.last > older.days.last && older.days.last - newer.days.first <= POSTING_DAYS;

  const beforeStart = (entry: Entry, index: number) =>
    (older.days.first < newer.days.first ||
      (entry.day === newer.days.first && taken.has(newer.entries[0]!))) &&
    (firstShared < 0 || index < firstShared) &&
    (followsOn || entry.day - newer.days.first <= (firstShared < 0 ? 0 : POSTING_DAYS));
  const afterEnd = (entry: Entry, index: number) =>
    older.bookedDays.last > newer.bookedDays.last &&
    index > lastShared &&
    (entry.day === newer.days.last || entry.booked === newer.bookedDays.last);
  // Of identical rows the first pairs, though a file that begins within their day has the last.
  const isTwin = (entry: Entry) =>
    older.days.first < newer.days.first &&
    entry.day === newer.days.first &&
    entry.byDay === newer.entries[0]!.byDay &&
    entry.text === newer.entries[0]!.text;
  // On its first or last day the newer file has fewer rows and no others, so it was cut within that day.
  const cutOff = ({ day }: Entry, index: number) =>
    (index < firstShared || index > lastShared) &&
    (day === newer.days.first || day === newer.days.last) &&
    newer.entries.every((entry) => entry.day !== day || taken.has(entry));
  const leadsUp = newer.days.first < older.days.first && newer.days.last === older.days.first;
  const sameDayOnly = pairs.size === 0 && (leadsUp || (older.days.last === newer.days.first && followsOn));

  return older.entries.filter((entry, index) => {
    if (pairs.has(entry)) return !sameValues(entry, pairs.get(entry)!);
    if (sameDayOnly || !covers(newer, entry) || cutOff(entry, index) || isTwin(entry)) return false;
    if (!hasCurrency(newer, entry.row.currency)) return false;
    const atEdge = beforeStart(entry, index) || afterEnd(entry, index);
    return !atEdge || ((pairs.size > 0 || !followsOn) && amended.has(entry) && entry.day !== older.days.last);
  });
}
