import type { BankTransaction } from '../../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { currencyIs } from '../../text/currencies.ts';
import { fold } from '../../text/fold.ts';
import type { TableReading } from '../read-table.ts';
import { transactionsIn } from '../rows/entries.ts';
import { fromSiblings } from '../table/clues.ts';
import { quoteColumn } from '../table/columns.ts';
import { cellAt } from '../table/grid.ts';
import { count } from '../tally.ts';
import { phrases } from '../words/vocabulary.ts';

const LEAST_CENTS = 200;

const isOdd = (size: number) => size > 100 && size % 10 !== 0 && size % 25 !== 0;

/** People choose round sums, and shops do not. */
function looksLikePrices(sizes: number[]): boolean {
  const odd = count(sizes, isOdd);
  return odd > 1 && odd * 4 >= sizes.length && count(sizes, (size) => size < 100) * 4 <= sizes.length;
}

/** Round as they may be, 450 at a cafe and 2500 at a grocer's are not euros. */
function shopsAreDear(transactions: BankTransaction[]): boolean {
  const atShops = transactions.filter(({ description }) => phrases('shop').findIn(fold(description)));
  return atShops.length > 1 && atShops.every(({ amount }) => Math.abs(Number(amount)) >= LEAST_CENTS);
}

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
  const isPadded = cells.some(({ cell }) => /^\D?00+[1-9]/.test(cell));
  if (!isPadded && !looksLikePrices(sizes) && !shopsAreDear(transactions)) return;
  // Programs that count in cents sign them. Columns for money out and in are a bank's, in whole rupees or the like.
  const isTelling = isPadded || (reader.roles.amount && !reader.amounts.flagged);
  const byLanguage = clues.language?.date_order ? clues.language.priced_in_cents : isTelling;
  if (
    !transactions.every(({ currency }) => (currency ? currencyIs('priced_in_cents', currency) : byLanguage))
  )
    return;
  const example = sizes.find(isOdd) ?? sizes[0]!;
  throw new ProblemError({
    code: 'decimal-mark',
    message: `No amount in ${quoteColumn(clues.columns, cells[0]!.column)} has a fraction, so they may be in cents: ${example} may mean ${(example / 100).toFixed(2)}.`,
    hint: 'Choose how numbers are written (`decimal_mark`): `cents` if so, or `.` if they are whole sums.',
  });
}
