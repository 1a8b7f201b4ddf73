import { formatMoney } from '../../text/amounts.ts';
import { fold } from '../../text/fold.ts';
import { labelIn } from '../words/labels.ts';
import { headerWords } from '../words/vocabulary.ts';
import { type Entry, type RowReader, transactionsIn, wordsOf } from './entries.ts';

/** With fewer rows between them, two amounts may differ by those rows' sum by chance. */
const TELLING_ROWS = 4;

const sumOf = (entries: Entry[]) => entries.reduce((total, { amount }) => total + amount, 0n);

/** A dated row named `Total` that holds the sum of the rows since the last such row is their subtotal. */
export function settleSubtotals(entries: readonly Entry[]): void {
  let run: Entry[] = [];
  for (const entry of entries) {
    if (
      entry.fate === 'transaction' &&
      entry.label === 'total' &&
      entry.balance === null &&
      run.length > 1 &&
      entry.amount === sumOf(run)
    )
      entry.fate = 'total';
    if (entry.fate === 'total') run = [];
    else if (entry.fate === 'transaction') run.push(entry);
  }
}

/** Outer rows that differ by the sum of the rows between are the opening and closing balance, whatever they are called. */
export function settleOuterBalances(entries: readonly Entry[], reader: RowReader): void {
  const between = transactionsIn(entries);
  const [first, last] = [between.shift(), between.pop()];
  if (reader.roles.balance || !first?.date || !last?.date) return;
  const [opening, closing] = first.date <= last.date ? [first, last] : [last, first];
  const moved = sumOf(between);
  if (moved === 0n || opening.amount + moved !== closing.amount) return;
  const saysBalance = ({ row }: Entry) =>
    wordsOf(row, reader).some((cell) => labelIn(cell) ?? headerWords('balance').findIn(fold(cell)));
  const isTelling = between.length >= TELLING_ROWS && !formatMoney(moved).endsWith('.00');
  if (!isTelling && ![opening, closing].every(saysBalance)) return;
  Object.assign(opening, { fate: 'balance', label: 'opening' });
  Object.assign(closing, { fate: 'balance', label: 'closing' });
}

/** Rows with no balance that add up to the row above are its parts, if the balances around them move only once. */
export function settleBatchParts(entries: readonly Entry[], { roles }: RowReader): void {
  if (!roles.balance) return;
  let batch: Entry | undefined;
  let parts: Entry[] = [];
  for (const entry of transactionsIn(entries)) {
    if (entry.balance === null) {
      parts.push(entry);
      continue;
    }
    if (batch && parts.length > 0 && sumOf(parts) === batch.amount) {
      const change = entry.balance - batch.balance!;
      if (change === entry.amount || change === -batch.amount)
        for (const part of parts) part.fate = 'continuation';
    }
    [batch, parts] = [entry, []];
  }
}
