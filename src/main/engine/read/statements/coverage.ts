import type { AccountSummary, Gap } from '../../../../shared/api/statements.ts';
import { compareNumbers } from './account-number.ts';
import { compareSections } from './compare-sections.ts';
import { dateOf, difference, outerBalances, type Section, type Span } from './section.ts';

const toDays = ({ first, last }: Span) => ({ from: dateOf(first), to: dateOf(last) });

/** For each currency in which both print balances, the net of what happened between them. */
function unexplained(before: Section, after: Section): Omit<Gap, 'from' | 'to'>[] {
  return after.balances.flatMap(({ currency, opening }) => {
    const closing = outerBalances(before, currency)?.closing;
    return closing === undefined ? [] : [{ currency, amount: difference(opening, closing) }];
  });
}

/** Whether `after` takes up where `before` ends, so that their balances must meet. */
const followsOn = (before: Section, after: Section) =>
  after.days.first >= before.days.last &&
  compareNumbers(before.accountNumber, after.accountNumber) !== 'different' &&
  compareSections(before, after).pairs.size === 0;

export const byDays = (a: Section, b: Section) => a.days.first - b.days.first || a.days.last - b.days.last;

/** The days that an account's statements cover. Balances that meet close a hole, and others show it to be a gap. */
export function coverageOf(sections: Section[]): Pick<AccountSummary, 'covered' | 'gaps'> {
  const covered: Span[] = [];
  const gaps: Gap[] = [];
  let furthest: Section | undefined;
  for (const section of sections.toSorted(byDays)) {
    const steps = furthest && followsOn(furthest, section) ? unexplained(furthest, section) : [];
    const missing = steps.filter(({ amount }) => amount !== 0);
    for (const step of missing)
      gaps.push({ ...toDays({ first: furthest!.days.last, last: section.days.first }), ...step });

    const open = covered.at(-1);
    const bridged = steps.length > 0 && missing.length === 0;
    if (open && (bridged || section.period.first <= open.last + 1)) {
      open.first = Math.min(open.first, section.period.first);
      open.last = Math.max(open.last, section.period.last);
    } else covered.push({ ...section.period });
    if (!furthest || section.days.last >= furthest.days.last) furthest = section;
  }
  return { covered: covered.map(toDays), gaps };
}
