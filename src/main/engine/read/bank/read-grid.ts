import type { Reading, Statement, StatementResult, TableSample } from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { refuseUnmarkedCents } from './conventions/cents.ts';
import { refuseDoubtfulFee } from './conventions/doubtful-fee.ts';
import { statesDirection } from './conventions/sign.ts';
import { refuseUnsignedRefunds } from './conventions/unsigned.ts';
import { explain } from './evidence.ts';
import { accountForLines, refuseCutRow } from './lines.ts';
import { findQuestion } from './question.ts';
import { readTable, type TableReading } from './read-table.ts';
import { refuseResaved } from './rows/resaved.ts';
import { refuseSplitCents } from './rows/wide-rows.ts';
import { type Context, gatherClues } from './table/clues.ts';
import { joinDateParts } from './table/date-parts.ts';
import { isEmpty, notAStatement, type Row, rowProblem } from './table/grid.ts';
import { findTables, MOST_TITLES, type Table } from './table/tables.ts';
import { accountIn, periodInTitles } from './table/titles.ts';
import { sole } from './tally.ts';

const SAMPLE_ROWS = 12;

export interface Grid {
  form: 'text' | 'xlsx';
  rows: Row[];
  /** No line break ends the last row. */
  openEnded?: boolean;
}

/** Reads the rows of a text file or a sheet as a statement. */
export function readGrid(
  { form, rows, openEnded }: Grid,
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
  const subject = { layout: clues.layout, accountNumber: accountIn(clues.titles) };
  try {
    const first = readTable(clues, saved?.columns);
    subject.accountNumber = sole(first.transactions.map(({ accountNumber }) => accountNumber)) ?? null;
    if (!saved) refuseSplitCents(first.reader);
    refuseUnmarkedCents(first);
    refuseUnsignedRefunds(first);
    if (openEnded && !saved) refuseCutRow(grid.rows.at(-1)!, first);
    const question = findQuestion(first, (answer) =>
      readTable({ ...clues, choices: { ...clues.choices, ...answer } }, saved?.columns),
    );
    if (question) return { kind: 'question', question, sample };
    if (!saved) {
      refuseResaved(first);
      refuseDoubtfulFee(first);
    }
    const readings = [first, ...tables.others.map((table) => readFurtherTable(table, first))];
    return { kind: 'read', ...toStatement(grid, readings), sample };
  } catch (error) {
    if (error instanceof ProblemError) return { kind: 'refused', problem: error.problem, sample, subject };
    throw error;
  }
}

/** A further table writes dates and numbers as the main one does, and signs too if its amounts have the same name. */
function readFurtherTable(
  table: Table,
  { reader, dateOrder, decimalMark, sign }: TableReading,
): TableReading {
  const { clues, roles } = reader;
  const sameAmounts = table.headers.includes(clues.table.headers[(roles.amount ?? 0) - 1]!);
  const choices = {
    delimiter: clues.choices.delimiter,
    decimal_mark: decimalMark.value,
    date_order: dateOrder.value === 'ymd' ? undefined : dateOrder.value,
  };
  const own = gatherClues(table, table.sections[0]!.titles, { ...clues, choices, knownLayouts: [] });
  const reading = readTable(own);
  if (!reading.dateOrder.rivals && !reading.sign.rivals) return reading;
  if (!reading.dateOrder.rivals && sameAmounts)
    return readTable({ ...own, choices: { ...choices, sign: sign.value } });
  throw rowProblem(table.sections[0]!.headerRows[0]!, {
    code: 'second-table',
    message: 'A second table starts here, and its dates or signs can be read in two ways.',
    hint: 'Download each account in a file of its own.',
  });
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
      ...(main.reader.amounts.flagged && statesDirection(main.reader) && { marked: true }),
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
