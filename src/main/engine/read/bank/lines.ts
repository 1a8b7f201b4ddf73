import type { LineFate } from '../../../../shared/bank-reading.ts';
import type { ProblemError } from '../../../../shared/problem.ts';
import { splitLines } from '../text/records.ts';
import type { TableReading } from './read-table.ts';
import { type Entry, wordsOf } from './rows/entries.ts';
import {
  cellAt,
  isDate,
  isEmpty,
  isValue,
  looksLikeTransaction,
  type Row,
  rowProblem,
} from './table/grid.ts';
import { labelIn } from './words/labels.ts';

/** The fate of every physical line. This is also the last check that no transaction was passed over. */
export function accountForLines(rows: Row[], readings: TableReading[]): LineFate[] {
  const lines = Array.from<LineFate | undefined>({ length: rows.at(-1)?.endLine ?? 0 });
  const mark = (row: Row, fate: LineFate) => {
    lines.fill(fate === 'transaction' ? 'continuation' : fate, row.line, row.endLine);
    lines[row.line - 1] = fate;
    if (row.endLine > row.line) refuseSwallowedRows(row, readings[0]!);
  };
  for (const { entries, reader } of readings) {
    refuseForeignRows(entries);
    for (const { row, fate } of entries) mark(row, fate);
    for (const row of reader.clues.table.sections.flatMap(({ headerRows }) => headerRows))
      mark(row, 'header');
  }
  for (const row of rows) {
    if (lines[row.line - 1]) continue;
    refuseStrayTransaction(row, readings[0]!);
    mark(row, isEmpty(row) ? 'empty' : 'title');
  }
  return lines.map((fate) => fate ?? 'empty');
}

/** A row outside every table is a title, unless it reads as one of the table's own rows. */
function refuseStrayTransaction(row: Row, { reader }: TableReading): void {
  const { roles, clues, amounts, readDate } = reader;
  const fits =
    row.cells.length >= clues.table.headers.length &&
    readDate(cellAt(row, roles.date)) &&
    amounts.read(row).kind === 'money';
  if (fits && !row.cells.some(labelIn) && wordsOf(row, reader).some((cell) => /\p{L}/u.test(cell)))
    throw strayRow(row);
}

/** Several rows with a date, words and cents that fit no column are a second table, pasted under the first. */
function refuseForeignRows(entries: Entry[]): void {
  const hasCents = (cell: string) => /\d[.,]\d\d\b/.test(cell) && isValue(cell) && !isDate(cell);
  const [first, second] = entries.filter(
    ({ row, fate, amount }) =>
      (fate === 'title' || fate === 'total' || fate === 'continuation') &&
      looksLikeTransaction(row) &&
      row.cells.some(hasCents) &&
      row.cells.some((cell) => cell && !isValue(cell)) &&
      !row.cells.some(labelIn) &&
      !(fate === 'continuation' && (row.cells[0] === '' || amount !== 0n)),
  );
  if (first && second) throw strayRow(first.row);
}

function strayRow(row: Row): ProblemError {
  return rowProblem(row, {
    code: 'stray-row',
    message: 'This row looks like a transaction, but it is no part of the file’s table.',
    hint: 'Move it under the line that names its columns, or into a file of its own.',
  });
}

/** A download that broke off within its last number would give 21 for 2100.00. */
export function refuseCutRow(last: Row, { entries, reader, reconciliations }: TableReading): void {
  const { amount, debit, credit, fee } = reader.roles;
  const column = last.cells.length;
  if (entries.at(-1)?.row !== last || ![amount, debit, credit, fee].includes(column)) return;
  const hasCents = (cell: string) => /[.,]\d\d\D*$/.test(cell);
  const others = entries
    .slice(0, -1)
    .flatMap(({ row, fate }) => (fate === 'transaction' && cellAt(row, column)) || []);
  const cut = /\d[.,]?$/.test(cellAt(last, column)) && !hasCents(cellAt(last, column));
  if (!cut || entries.at(-1)!.fate !== 'transaction' || others.length < 3 || !others.every(hasCents)) return;
  if (entries.at(-1)!.balance !== null && reconciliations.every(({ status }) => status === 'reconciled'))
    return;
  throw rowProblem(last, {
    code: 'truncated',
    message: `The file stops within this row: ${cellAt(last, column)} lacks the cents that every other amount has.`,
    hint: 'Download the file again. If the amount is right, end the line with a line break.',
  });
}

/** Two stray quotes on different lines make one cell of all that lies between them. */
function refuseSwallowedRows(row: Row, { reader: { clues, roles } }: TableReading): void {
  const { delimiter } = clues.choices;
  if (!delimiter) return;
  const innerRows = row.cells
    .flatMap((cell) => splitLines(cell).slice(1))
    .map((line) => line.split(delimiter));
  const swallowed = innerRows.some((cells) => cells.length > 1 && isDate(cells[roles.date! - 1] ?? ''));
  if (!swallowed) return;
  throw rowProblem(row, {
    code: 'unclosed-quote',
    message: `A quote on this line is not closed until line ${row.endLine}, and hides the rows between.`,
    hint: 'Remove the stray quote, or download the file again.',
  });
}
