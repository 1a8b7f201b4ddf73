import { ProblemError } from '../../../../../shared/problem.ts';
import { currencyIs } from '../../text/currencies.ts';
import type { TableReading } from '../read-table.ts';
import { transactionsIn } from '../rows/entries.ts';
import { fromSiblings } from '../table/clues.ts';
import { quoteColumn } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import { count } from '../tally.ts';

/** People choose round sums, and shops do not. */
const isOdd = (size: number) => size > 100 && size % 10 !== 0 && size % 25 !== 0;

/** Holds back a file whose amounts never have a fraction, where whole units would be a strange chance. */
export function refuseUnmarkedCents({ reader, entries, transactions, reconciliations }: TableReading): void {
  const { clues } = reader;
  if (clues.choices.decimal_mark || fromSiblings(clues, 'decimal_mark')) return;
  const cells = transactionsIn(entries).flatMap(({ row, written }) =>
    written.kind === 'money' ? { cell: cellAt(row, written.column), column: written.column } : [],
  );
  if (!cells.every(({ cell }) => /^[-+−]?\d+-?$/.test(cell))) return;
  const hasFraction = transactions.some(({ balance }) => balance?.endsWith('.00') === false);
  if (hasFraction && reconciliations.every(({ status }) => status === 'reconciled')) return;

  const sizes = [...new Set(transactions.map(({ amount }) => Math.abs(Number(amount))))];
  const odd = sizes.filter(isOdd);
  if (
    odd.length < 2 ||
    odd.length * 4 < sizes.length ||
    count(sizes, (size) => size < 100) * 4 > sizes.length
  )
    return;
  // English is written everywhere, so with no currency only prices such as 1899 tell.
  const isPriced =
    reader.roles.amount && !reader.amounts.flagged && count(odd, (size) => size % 100 === 99) > 1;
  const hasCents = transactions.every(({ currency }) =>
    currency
      ? currencyIs('priced_in_cents', currency)
      : clues.language?.date_order
        ? clues.language.priced_in_cents
        : isPriced,
  );
  if (!hasCents) return;
  throw new ProblemError({
    code: 'decimal-mark',
    message: `No amount in ${quoteColumn(clues.columns, cells[0]!.column)} has a fraction, so they may be in cents: ${odd[0]} may mean ${(odd[0]! / 100).toFixed(2)}.`,
    hint: 'Choose how numbers are written (`decimal_mark`): `cents` if so, or `.` if they are whole sums.',
  });
}
