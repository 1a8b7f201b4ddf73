import { pairAmended, type Pairs } from './pair-rows.ts';
import { covers, type Entry, fitsCurrency, POSTING_DAYS, type Section } from './section.ts';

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
  // It has nothing new and has dropped nothing on the way, so it is an earlier download.
  const stopsShort = taken.size === newer.entries.length && lastShared - firstShared + 1 === pairs.size;

  const beforeStart = (entry: Entry, index: number) =>
    older.days.first < newer.days.first &&
    (firstShared < 0 || index < firstShared) &&
    (followsOn || entry.day - newer.days.first <= (firstShared < 0 ? 0 : POSTING_DAYS));
  const afterEnd = (entry: Entry, index: number) =>
    (older.bookedDays.last > newer.bookedDays.last || stopsShort) &&
    index > lastShared &&
    (entry.day === newer.days.last || entry.booked === newer.bookedDays.last);
  const sameDayOnly = pairs.size === 0 && older.days.last === newer.days.first && followsOn;

  return older.entries.filter((entry, index) => {
    if (pairs.has(entry)) return !sameValues(entry, pairs.get(entry)!);
    if (sameDayOnly || !covers(newer, entry)) return false;
    if (![...newer.currencies].some((currency) => fitsCurrency(currency, entry.row.currency))) return false;
    const atEdge = beforeStart(entry, index) || afterEnd(entry, index);
    return !atEdge || ((pairs.size > 0 || !followsOn) && amended.has(entry) && entry.day !== older.days.last);
  });
}
