import type { TableReading } from '../read-table.ts';
import { columnName } from '../table/columns.ts';
import { cellAt, rowProblem } from '../table/grid.ts';
import { transactionsIn } from './entries.ts';

/** Holds back a file in which a spreadsheet took part of a date or an amount for a number, and dropped a zero. */
export function refuseLostZeros(reading: TableReading): void {
  const lost = shortenedDate(reading) ?? shortenedCents(reading);
  if (!lost) return;
  const { row, column, whole } = lost;
  throw rowProblem(row, {
    code: 'lost-zero',
    column: columnName(reading.reader.clues.columns, column),
    message: `A spreadsheet seems to have saved this file, so ${cellAt(row, column)} may have been ${whole}.`,
    hint: 'Use the file as the bank gave it, without saving it from a spreadsheet.',
  });
}

/** `08.10` becomes `8.1`. A date such as `8.4` shows that the bank itself writes no zeros. */
function shortenedDate({ entries, reader: { roles }, dateOrder }: TableReading) {
  const column = roles.date!;
  const short = transactionsIn(entries).filter(({ row }) => /^\d\d?\.\d$/.test(cellAt(row, column)));
  const tens = dateOrder.value === 'dmy' ? /1$/ : /[123]$/;
  if (!short[0] || !short.every(({ row }) => tens.test(cellAt(row, column)))) return undefined;
  return { row: short[0].row, column, whole: `${cellAt(short[0].row, column)}0` };
}

/** Opened as if commas parted its cells, a line that ends in `28,08` has 8 in a cell, and the header gains a comma. */
function shortenedCents({ entries, reader: { roles, clues }, reconciliations }: TableReading) {
  const column = clues.table.headers.length;
  if (!clues.table.headers.at(-1)?.endsWith(',')) return undefined;
  if (![roles.amount, roles.debit, roles.credit, roles.fee, roles.balance].includes(column)) return undefined;
  if (reconciliations.every(({ status }) => status === 'reconciled')) return undefined;
  const row = transactionsIn(entries).find((entry) => /\d,[1-9]$/.test(cellAt(entry.row, column)))?.row;
  return row && { row, column, whole: cellAt(row, column).replace(/\d$/, '0$&') };
}
