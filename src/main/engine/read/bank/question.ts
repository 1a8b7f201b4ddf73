import type { Question, QuestionOption, ReadingChoices } from '../../../../shared/bank-reading.ts';
import { ORDER_NAMES } from './conventions/date-order.ts';
import type { TableReading } from './read-table.ts';
import { cellAt } from './table/grid.ts';
import { sole } from './tally.ts';

const SHOWN_ROWS = 6;

type Reread = (choices: ReadingChoices) => TableReading;

/** The first thing that the evidence left open, with the file's rows as each answer would read them. */
export function findQuestion(reading: TableReading, reread: Reread): Question | undefined {
  const asked = askDateOrder(reading, reread) ?? askSign(reading, reread);
  const accountNumber = sole(reading.transactions.map((transaction) => transaction.accountNumber)) ?? null;
  return asked && { ...asked, layout: reading.reader.clues.layout, accountNumber };
}

function option(label: string, choices: ReadingChoices, reread: Reread): QuestionOption {
  const shown = reread(choices).transactions.slice(0, SHOWN_ROWS);
  return {
    label,
    choices,
    rows: shown.map(({ line, date, description, amount }) => ({ line, date, description, amount })),
  };
}

function askDateOrder({ dateOrder, transactions, entries, reader }: TableReading, reread: Reread) {
  if (!dateOrder.rivals || transactions.length === 0) return undefined;
  const options = dateOrder.rivals.map((order) => {
    const label = ORDER_NAMES[order].replace(/^./, (first) => first.toUpperCase());
    return option(label, { date_order: order }, reread);
  });
  const [one = [], other = []] = options.map(({ rows }) => rows);
  const { line } = one.find(({ date }, index) => date !== other[index]?.date) ?? transactions[0]!;
  const example = cellAt(entries.find(({ row }) => row.line === line)!.row, reader.roles.date);
  const parts = dateOrder.rivals.includes('ymd') ? 'the day, the month or the year' : 'the day or the month';
  return {
    code: 'date-order' as const,
    message: `Does ${parts} come first in dates such as ${example}?`,
    options,
  };
}

function askSign({ sign, reader }: TableReading, reread: Reread) {
  if (!sign.rivals) return undefined;
  const { amount, debit, credit } = reader.roles;
  const paired = !amount && debit && credit;
  const message = paired
    ? `Is money spent in column ${debit} or in column ${credit} of this file?`
    : 'Is money spent shown as a negative or as a positive amount in this file?';
  const options = [
    option(
      paired ? `Column ${debit} is spending` : 'Negative amounts are spending',
      { sign: 'out-negative' },
      reread,
    ),
    option(
      paired ? `Column ${credit} is spending` : 'Positive amounts are spending',
      { sign: 'out-positive' },
      reread,
    ),
  ];
  return { code: 'sign' as const, message, options };
}
