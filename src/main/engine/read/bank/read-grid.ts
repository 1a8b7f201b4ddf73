import type {
  LineFate,
  Question,
  Reading,
  ReadingChoices,
  Statement,
  StatementResult,
  TableSample,
} from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { splitLines } from '../text/records.ts';
import { type Clues, type Context, gatherClues } from './clues.ts';
import { ORDER_NAMES } from './date-order.ts';
import { joinDateParts } from './date-parts.ts';
import { wordsOf } from './entries.ts';
import { explain } from './evidence.ts';
import {
  cellAt,
  isDate,
  isEmpty,
  looksLikeTransaction,
  notAStatement,
  type Row,
  rowProblem,
} from './grid.ts';
import { labelIn, labelOf } from './labels.ts';
import { readTable, type TableReading } from './read-table.ts';
import { findTables, type FoundTables, type Section } from './tables.ts';
import { sole } from './tally.ts';
import { accountIn, periodInTitles } from './titles.ts';

const SAMPLE_ROWS = 12;
const QUESTION_ROWS = 6;
const MOST_TITLES = 60;

export interface Grid {
  form: 'text' | 'xlsx';
  rows: Row[];
}

/** Reads the rows of a text file or a sheet as a statement. */
export function readGrid(
  { form, rows }: Grid,
  context: Context,
  saved: Reading | undefined,
): StatementResult {
  const grid = { form, rows: joinDateParts(rows) };
  const tables = findTables(grid.rows, context.choices.header_line);
  if (!tables) {
    const { problem } = notAStatement(
      grid.rows.every(isEmpty) ? 'it is empty' : 'it has no table with dates and amounts',
    );
    return { kind: 'refused', problem };
  }
  const { main } = tables;
  const top = (main.sections[0]!.headerRows[0] ?? main.data[0])!.line;
  const titles = grid.rows.slice(0, top).filter((row) => row.line < top && !isEmpty(row));
  const clues = gatherClues(main, titles.slice(-MOST_TITLES), context);
  const sample: TableSample = {
    headers: clues.columns.map(({ header }) => header),
    rows: main.data.slice(0, SAMPLE_ROWS).map(({ line, cells }) => ({ line, cells })),
  };
  const read = (choices: ReadingChoices) =>
    readTables(grid, tables, { ...clues, choices: { ...clues.choices, ...choices } }, saved);
  try {
    const readings = read({});
    const question = ask(readings, read);
    return question
      ? { kind: 'question', question, sample }
      : { kind: 'read', ...toStatement(grid, readings), sample };
  } catch (error) {
    if (error instanceof ProblemError) return { kind: 'refused', problem: error.problem, sample };
    throw error;
  }
}

/** The main table's reading comes first. Further tables share its way of writing dates and numbers. */
function readTables(
  { rows }: Grid,
  { main, others }: FoundTables,
  clues: Clues,
  saved: Reading | undefined,
): TableReading[] {
  const positions =
    main.sections.length + others.length > 1 ? new Map(rows.map((row, index) => [row, index])) : undefined;
  const titlesAbove = ({ headerRows: [header] }: Section) => {
    if (!header) return [];
    const end = positions?.get(header) ?? rows.indexOf(header);
    const above = rows.slice(Math.max(0, end - MOST_TITLES), end);
    const lastOfTable = above.findLastIndex(
      (row) =>
        row.cells.length >= header.cells.length - 1 && looksLikeTransaction(row) && !row.cells.some(labelOf),
    );
    const between = above.slice(lastOfTable + 1).filter((row) => !isEmpty(row));
    // The balances that follow a table are its own, not the next one's.
    const start = lastOfTable === -1 ? 0 : between.findIndex((row) => !row.cells.some(labelOf));
    return start === -1 ? [] : between.slice(start);
  };
  const first = readTable(clues, titlesAbove, saved?.columns);
  const { delimiter, encoding } = clues.choices;
  const date_order =
    first.dateOrder.reason || first.dateOrder.basis !== 'habit' ? first.dateOrder.value : undefined;
  const choices = { delimiter, encoding, date_order, decimal_mark: first.decimalMark.value };
  const rest = others.map((table) => {
    const own = gatherClues(table, titlesAbove(table.sections[0]!), { ...clues, choices, knownLayouts: [] });
    const reading = readTable(own, titlesAbove);
    const unsure = reading.sign.basis === 'open' || reading.dateOrder.basis === 'open';
    return unsure
      ? readTable({ ...own, choices: { ...choices, sign: first.sign.value } }, titlesAbove)
      : reading;
  });
  return [first, ...rest];
}

function ask(
  [reading]: TableReading[],
  read: (choices: ReadingChoices) => TableReading[],
): Question | undefined {
  const { dateOrder, sign, reader, transactions } = reading!;
  const about = {
    layout: reader.clues.layout,
    accountNumber: sole(transactions.map(({ accountNumber }) => accountNumber)) ?? null,
  };
  const option = (label: string, choices: ReadingChoices) => ({
    label,
    choices,
    rows: read(choices)[0]!.transactions,
  });
  if (dateOrder.rivals && transactions.length > 0) {
    const options = dateOrder.rivals.map((order) =>
      option(
        ORDER_NAMES[order].replace(/^./, (first) => first.toUpperCase()),
        { date_order: order },
      ),
    );
    const { line } =
      options[0]!.rows.find((row, index) => row.date !== options[1]!.rows[index]?.date) ?? transactions[0]!;
    const example = cellAt(reading!.entries.find(({ row }) => row.line === line)!.row, reader.roles.date);
    return {
      code: 'date-order',
      message: `Does the day or the month come first in dates such as ${example}?`,
      options: shorten(options),
      ...about,
    };
  }
  if (!sign.rivals) return undefined;
  const options = [
    option('Negative amounts are spending', { sign: 'out-negative' }),
    option('Positive amounts are spending', { sign: 'out-positive' }),
  ];
  return {
    code: 'sign',
    message: 'Is money spent shown as a negative or as a positive amount in this file?',
    options: shorten(options),
    ...about,
  };
}

function shorten(options: Question['options']): Question['options'] {
  return options.map((option) => ({
    ...option,
    rows: option.rows
      .slice(0, QUESTION_ROWS)
      .map(({ line, date, description, amount }) => ({ line, date, description, amount })),
  }));
}

function toStatement(grid: Grid, readings: TableReading[]): Omit<Statement, 'sample'> {
  const main = readings[0]!;
  const { clues, roles } = main.reader;
  const decisions = { decimal_mark: main.decimalMark, date_order: main.dateOrder, sign: main.sign };
  const transactions = readings.flatMap((reading) => reading.transactions).sort((a, b) => a.line - b.line);
  const accounts =
    transactions.length > 0
      ? transactions.map(({ accountNumber }) => accountNumber)
      : [accountIn(clues.titles)];
  const [from, to] = (periodInTitles(clues.titles) ?? [])
    .flatMap((date) => date[main.dateOrder.value] ?? date.dmy ?? [])
    .sort();
  return {
    reading: {
      form: grid.form,
      layout: clues.layout,
      ...(grid.form === 'text' && { encoding: clues.choices.encoding, delimiter: clues.choices.delimiter }),
      header_line: clues.table.sections[0]!.headerRows[0]?.line ?? 0,
      columns: roles,
      decimal_mark: main.decimalMark.value,
      date_order: main.dateOrder.value,
      sign: main.sign.value,
      settled: (['decimal_mark', 'date_order', 'sign'] as const).filter(
        (key) => decisions[key].basis === 'proof',
      ),
    },
    transactions,
    newestFirst: main.newestFirst,
    lines: accountForLines(grid.rows, readings),
    reconciliations: readings.flatMap((reading) => reading.reconciliations),
    accountNumber: sole(accounts) ?? null,
    period: from && to ? { from, to } : null,
    evidence: readings.flatMap(explain),
  };
}

function accountForLines(rows: Row[], readings: TableReading[]): LineFate[] {
  const lines = Array.from<LineFate | undefined>({ length: rows.at(-1)?.endLine ?? 0 });
  const mark = (row: Row, fate: LineFate) => {
    lines.fill(fate === 'transaction' ? 'continuation' : fate, row.line, row.endLine);
    lines[row.line - 1] = fate;
    if (row.endLine > row.line) refuseSwallowedRows(row, readings[0]!);
  };
  for (const { entries, reader } of readings) {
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
  if (!fits || row.cells.some(labelIn) || !wordsOf(row, reader).some((cell) => /\p{L}/u.test(cell))) return;
  throw rowProblem(row, {
    code: 'stray-row',
    message: 'This row looks like a transaction, but it stands outside the table.',
    hint: 'Move it under the line that names the columns, or download the file again.',
  });
}

/** Two stray quotes on different lines make one cell of all that lies between them. */
function refuseSwallowedRows(row: Row, { reader: { clues } }: TableReading): void {
  const { delimiter } = clues.choices;
  if (!delimiter) return;
  const inner = row.cells.flatMap((cell) => splitLines(cell).slice(1));
  const swallowed = inner
    .map((line) => line.split(delimiter))
    .some(
      (cells) =>
        cells.length > 1 &&
        isDate(cells[(clues.columns.find(({ shape }) => shape === 'date')?.number ?? 1) - 1] ?? ''),
    );
  if (!swallowed) return;
  throw rowProblem(row, {
    code: 'unclosed-quote',
    message: `A quote on this line is not closed until line ${row.endLine}, and hides the rows between.`,
    hint: 'Remove the stray quote, or download the file again.',
  });
}
