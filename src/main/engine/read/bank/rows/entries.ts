import type { ColumnRoles, DateOrder, DecimalMark, LineFate } from '../../../../../shared/bank-reading.ts';
import { findDates, NO_YEAR, scanDate } from '../../text/dates.ts';
import { fold } from '../../text/fold.ts';
import { dateReader } from '../conventions/years.ts';
import { isNonZero } from '../roles/plan.ts';
import type { Clues } from '../table/clues.ts';
import type { Column } from '../table/columns.ts';
import {
  cellAt,
  filledCells,
  isBlank,
  isEmpty,
  isValue,
  looksLikeTransaction,
  type Row,
} from '../table/grid.ts';
import type { Section } from '../table/tables.ts';
import { type Label, labelIn, labelOf } from '../words/labels.ts';
import { phrases } from '../words/vocabulary.ts';
import { type AmountReader, amountReader, readMoney, type RowAmount } from './amount-reader.ts';
import { wordColumns } from './descriptions.ts';
import { unreadableAmount, unreadableDate } from './row-problems.ts';
import { statusReader } from './unbooked.ts';
import { mendWideRow } from './wide-rows.ts';

/** A row of a table, as far as it has been understood. */
export interface Entry {
  row: Row;
  fate: LineFate;
  date: string | null;
  /** As written; the file's sign convention is applied later. Zero where the row has none. */
  amount: bigint;
  fee: bigint;
  written: RowAmount;
  balance: bigint | null;
  label: Label | null;
  /** The words of the continuation rows under it. */
  moreWords: string[];
  account: string | null;
  currency: string | null;
}

export interface RowReader {
  clues: Clues;
  roles: ColumnRoles;
  mark: DecimalMark;
  amounts: AmountReader;
  readDate: (cell: string) => string | null;
  unbooked: ReturnType<typeof statusReader>;
  words: number[];
  /** Those of `words` that may name a payee: not a type, or a text that every row has. */
  naming: number[];
}

export function rowReader(clues: Clues, roles: ColumnRoles, mark: DecimalMark, order: DateOrder): RowReader {
  return {
    clues,
    roles,
    mark,
    amounts: amountReader(roles, mark, clues.table.data),
    readDate: dateReader(clues, roles.date!, order),
    unbooked: statusReader(roles, clues),
    words: wordColumns(roles),
    naming: wordColumns(roles).filter((number) => {
      const { role, distinct, values } = clues.columns[number - 1]!;
      return role !== 'type' && (distinct > 1 || values.length < 3 || role === 'counterparty');
    }),
  };
}

/** Gives every row of a section its fate, or refuses a row that may be a transaction and cannot be read. */
export function readEntries({ body }: Section, reader: RowReader): Entry[] {
  const entries = body.map((row) => readEntry(row, reader));
  const first = entries.findIndex(({ date }) => date !== null);
  const last = entries.findLastIndex(({ date }) => date !== null);
  let owner: Entry | undefined;
  let adjoins = false;
  entries.forEach((entry, index) => {
    const place = first === -1 || index < first ? 'above' : index > last ? 'below' : 'within';
    if (reader.clues.table.summaries.includes(entry.row)) entry.fate = 'title';
    else if (entry.date !== null) entry.fate = datedFate(entry, reader);
    else if (entry.fate !== 'empty') entry.fate = undatedFate(entry, { place, adjoins }, reader);
    if (entry.fate === 'continuation') owner?.moreWords.push(...wordsOf(entry.row, reader));
    else if (entry.fate !== 'empty')
      owner = ['transaction', 'pending', 'reverted'].includes(entry.fate) ? entry : undefined;
    adjoins = entry.fate !== 'empty' && owner !== undefined;
  });
  return entries;
}

function readEntry(raw: Row, reader: RowReader): Entry {
  const { roles, readDate } = reader;
  const row = mendWideRow(raw, roles, reader.clues);
  const dateCell = cellAt(row, roles.date);
  const written = reader.amounts.read(row);
  return {
    row,
    fate: isEmpty(row) ? 'empty' : 'title',
    date: readDate(isBlank(dateCell) ? cellAt(row, roles.booking_date) : dateCell),
    amount: written.kind === 'money' ? written.money : 0n,
    fee: written.kind === 'money' ? written.fee : 0n,
    written,
    balance: roles.balance ? readMoney(cellAt(row, roles.balance), reader.mark) : null,
    label: null,
    moreWords: [],
    account: null,
    currency: null,
  };
}

export const transactionsIn = (entries: readonly Entry[]) =>
  entries.filter(({ fate }) => fate === 'transaction');

export function wordsOf(row: Row, { words }: RowReader): string[] {
  return words.map((column) => cellAt(row, column)).filter((cell) => !isBlank(cell));
}

/** The label of a dated row. Any other words on the row make it a transaction with an odd name. */
function datedLabel({ row, amount }: Entry, reader: RowReader): Label | null {
  const words = wordsOf(row, reader);
  const names = reader.naming.map((column) => cellAt(row, column)).filter((cell) => !isBlank(cell));
  if (names.length > 0)
    return names.every((cell) => labelOf(cell) ?? isValue(cell))
      ? (words.map(labelOf).find(Boolean) ?? null)
      : null;
  // A row with no words at all is held to the same test as one that is named `Total`.
  const isWordless = words.length === 0 && reader.words.length > 0 && amount !== 0n;
  return row.cells.map(labelOf).find(Boolean) ?? (isWordless ? 'total' : null);
}

function datedFate(entry: Entry, reader: RowReader): LineFate {
  const { row, written } = entry;
  const status = reader.unbooked(row, written);
  if (status) return status;
  entry.label = datedLabel(entry, reader);
  if (entry.date!.startsWith(NO_YEAR)) throw unreadableDate(row, reader);
  if (written.kind === 'money') return 'transaction';
  if (written.kind === 'blank') {
    const loose = wordsOf(row, reader)
      .map(labelIn)
      .find((label) => label === 'opening' || label === 'closing');
    entry.label ??= loose ?? null;
    if (entry.label) return fateOfLabel(entry.label);
    const { currency, balance } = reader.roles;
    if (currency && !balance && cellAt(row, currency) === '') return 'title';
    if (!balance && movesOnlyPoints(row, reader)) return 'title';
    // Whether this is a note or a transaction that lost its amount is for the balances to show.
    return filledCells(row).length === 1 ? 'title' : 'transaction';
  }
  if (entry.label && written.kind === 'undirected') return fateOfLabel(entry.label);
  throw unreadableAmount(row, written, reader);
}

/** A card's rewards stand among its purchases. Their words say so, or a column of points that no purchase fills. */
function movesOnlyPoints(row: Row, { clues, amounts }: RowReader): boolean {
  const saysPoints = (text: string) => phrases('points').findIn(fold(text));
  const isApart = (column: Column) =>
    isNonZero(row, column) &&
    clues.table.data.every((other) => !isNonZero(other, column) || amounts.read(other).kind === 'blank');
  return (
    row.cells.some(saysPoints) || clues.columns.some((column) => saysPoints(column.header) && isApart(column))
  );
}

/** In a table with no date that can be read, such a row shows that the table is not empty. */
export function lacksOnlyDate({ row, written, label }: Entry, { roles }: RowReader): boolean {
  return written.kind !== 'blank' && label === null && /\d/.test(cellAt(row, roles.date));
}

export function fateOfLabel(label: Label): 'total' | 'balance' {
  return label === 'total' || label === 'turnover' ? 'total' : 'balance';
}

interface Position {
  place: 'above' | 'within' | 'below';
  /** The row above is a transaction or continues one. */
  adjoins: boolean;
}

function undatedFate(entry: Entry, position: Position, reader: RowReader): LineFate {
  const { row, written } = entry;
  const status = filledCells(row).length > 1 ? reader.unbooked(row, written) : undefined;
  if (status) return status;
  const dateCell = cellAt(row, reader.roles.date);
  const hasMoney = written.kind === 'money' || written.kind === 'undirected';
  entry.label = filledCells(row).map(labelOf).find(Boolean) ?? null;
  if (!entry.label && isDamagedRow(row, dateCell, hasMoney)) throw unreadableDate(row, reader);
  entry.label ??= labelIn(dateCell);
  if (entry.label && row.cells.some(isValue)) return fateOfLabel(entry.label);
  return hasMoney ? fateWithMoney(entry, position, reader) : fateWithoutMoney(entry, position, reader);
}

function fateWithoutMoney(
  { row, balance }: Entry,
  { place, adjoins }: Position,
  reader: RowReader,
): LineFate {
  const undated = isBlank(cellAt(row, reader.roles.date));
  if (place === 'within' && !undated && looksLikeTransaction(row)) throw unreadableDate(row, reader);
  const words = wordsOf(row, reader);
  if (balance !== null && (words.length === 0 || (place !== 'within' && words.some(labelIn))))
    return 'balance';
  return adjoins && undated ? 'continuation' : 'title';
}

function fateWithMoney(entry: Entry, { place, adjoins }: Position, reader: RowReader): LineFate {
  const { row, written } = entry;
  const { columns, table } = reader.clues;
  const undated = isBlank(cellAt(row, reader.roles.date));
  if (wordsOf(row, reader).every(isValue) && (place !== 'within' || undated))
    return place === 'above' ? 'title' : 'total';
  const misfit = entry.amount === 0n || row.cells.length !== columns.length;
  if (place === 'above' && table.headers.length === 0 && misfit) return 'title';
  entry.label = filledCells(row).map(labelIn).find(Boolean) ?? null;
  const apart = place === 'below' && !adjoins;
  if (entry.label && (apart || entry.label === 'opening' || entry.label === 'closing'))
    return fateOfLabel(entry.label);
  if (apart && !(undated && row.cells.length >= columns.length - 1)) return 'total';
  if (!undated || written.kind !== 'money') throw unreadableDate(row, reader);
  // It has money and words and no date. What it is can be settled only with the whole table in view.
  return 'transaction';
}

/** Starts like a date and is none: a day that does not exist, a line cut short, or a row with another separator. */
function isDamagedRow(row: Row, dateCell: string, hasMoney: boolean): boolean {
  if (scanDate(dateCell)) return true;
  // A total may be named by its period.
  if (/^\S+ \S+ \S+$/.test(dateCell) && findDates(dateCell).length === 2) return false;
  if (!/^\W?\d{1,4}[-/.]\d{1,2}[-/.]/.test(dateCell)) return false;
  return (
    hasMoney ||
    filledCells(row).length > 2 ||
    dateCell.length < 10 ||
    /\d[.,]\d\d(?![\d./-])/.test(dateCell.slice(10))
  );
}
