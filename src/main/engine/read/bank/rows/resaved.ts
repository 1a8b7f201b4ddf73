import { daysBetween, scanDate } from '../../text/dates.ts';
import type { TableReading } from '../read-table.ts';
import { columnName } from '../table/columns.ts';
import { cellAt, rowProblem } from '../table/grid.ts';
import { type Entry, transactionsIn } from './entries.ts';

/** Holds back a file whose dates or amounts a spreadsheet has changed in a way that still reads well. */
export function refuseResaved(reading: TableReading): void {
  const changed = shortenedDate(reading) ?? swappedDate(reading) ?? shortenedCents(reading);
  if (!changed) return;
  const { row, column, original } = changed;
  throw rowProblem(row, {
    code: 'resaved',
    column: columnName(reading.reader.clues.columns, column),
    message: `A spreadsheet seems to have saved this file, so ${cellAt(row, column)} may have been ${original}.`,
    hint: 'Use the file as the bank gave it, without saving it from a spreadsheet.',
  });
}

/** `08.10` becomes `8.1`. A date such as `8.4` shows that the bank itself writes no zeros. */
function shortenedDate({ entries, reader: { roles, clues }, dateOrder }: TableReading) {
  const column = roles.date!;
  if (!clues.columns[column - 1]!.values.some((value) => value.length < 6)) return undefined;
  const short = transactionsIn(entries).filter(({ row }) => /^\d\d?\.\d$/.test(cellAt(row, column)));
  const tens = dateOrder.value === 'dmy' ? /1$/ : /[123]$/;
  if (!short[0] || !short.every(({ row }) => tens.test(cellAt(row, column)))) return undefined;
  return { row: short[0].row, column, original: `${cellAt(short[0].row, column)}0` };
}

/** With the wrong order, it converts the dates up to the 12th and leaves the others as text. */
function swappedDate({ entries, reader: { roles } }: TableReading) {
  const column = roles.date!;
  const rows = transactionsIn(entries);
  const isConverted = ({ row }: Entry) => {
    const date = scanDate(cellAt(row, column));
    return date?.style === 'fixed' || date?.style === 'number';
  };
  const isEarly = ({ date }: Entry) => date!.slice(8) <= '12';
  if (!rows.every((entry) => isConverted(entry) === isEarly(entry)) || rows.every(isEarly)) return undefined;
  const swapped = (date: string) => date.replace(/-(..)-(..)/, '-$2-$1');
  const asRead = rows.map(({ date }) => date!);
  const restored = rows.map((entry) => (isEarly(entry) ? swapped(entry.date!) : entry.date!));
  // Over a whole year both readings are as long, but only the true one is in order.
  const length = (dates: string[]) =>
    dates.slice(1).reduce((sum, date, index) => sum + Math.abs(daysBetween(dates[index]!, date)), 0);
  if (length(restored) >= length(asRead)) return undefined;
  const at = asRead.findIndex((date, index) => date !== restored[index]);
  return { row: rows[at]!.row, column, original: restored[at]! };
}

/** Opened as if commas parted its cells, a line that ends in `28,08` has 8 in a cell, and the header gains a comma. */
function shortenedCents({ entries, reader: { roles, clues }, reconciliations }: TableReading) {
  const column = clues.table.headers.length;
  if (!clues.table.headers.at(-1)?.endsWith(',')) return undefined;
  if (![roles.amount, roles.debit, roles.credit, roles.fee, roles.balance].includes(column)) return undefined;
  if (reconciliations.every(({ status }) => status === 'reconciled')) return undefined;
  const row = transactionsIn(entries).find((entry) => /\d,[1-9]$/.test(cellAt(entry.row, column)))?.row;
  return row && { row, column, original: cellAt(row, column).replace(/\d$/, '0$&') };
}
