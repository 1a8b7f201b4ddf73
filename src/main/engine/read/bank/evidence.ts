import type { Reconciliation } from '../../../../shared/bank-reading.ts';
import type { TableReading } from './read-table.ts';
import { wordColumns } from './rows/descriptions.ts';
import { quoteColumn } from './table/columns.ts';

const list = (parts: string[]) =>
  parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;

/** Why a table was read as it was, in plain sentences. */
export function explain(reading: TableReading): string[] {
  const { reader, dateOrder, decimalMark, sign, reconciliations } = reading;
  const { roles, clues } = reader;
  const name = (column: number) => quoteColumn(clues.columns, column);
  const [header] = clues.table.sections[0]!.headerRows;
  const words = wordColumns(roles).map(name);
  const sides = [
    roles.debit && `money out is in ${name(roles.debit)}`,
    roles.credit && `money in is in ${name(roles.credit)}`,
  ];
  const sentences = [
    header
      ? `Line ${header.line} names the columns.`
      : 'No line names the columns, so they were told apart by their values.',
    `The date is in ${name(roles.date!)}${words.length > 0 ? `, and the description in ${list(words)}` : ''}.`,
    roles.amount
      ? `The amount is in ${name(roles.amount)}.`
      : `${list(sides.filter((side) => typeof side === 'string')).replace('m', 'M')}.`,
    roles.direction && `${name(roles.direction).replace(/^c/, 'C')} shows whether money goes in or out.`,
    !roles.direction &&
      reader.amounts.flagged &&
      'A mark beside each amount shows whether money goes in or out.',
    roles.fee && `The fee in ${name(roles.fee)} is taken off the amount.`,
    dateOrder.reason,
    decimalMark.reason,
    sign.reason,
    explainPending(reading),
    ...reconciliations.map(explainBalances),
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

/** Rows that are left out although they do not say that they are pending. */
function explainPending({ entries, reader }: TableReading): string | undefined {
  const lines = entries
    .filter(({ fate, row, written }) => fate === 'pending' && !reader.unbooked(row, written))
    .map(({ row }) => String(row.line));
  if (lines.length === 0) return undefined;
  const subject = lines.length === 1 ? `Line ${lines[0]} is` : `Lines ${list(lines)} are`;
  return `${subject} left out as pending, for lack of the booking date or the new balance that booked rows have.`;
}

function explainBalances({ status, opening, closing, breaks, accountNumber }: Reconciliation): string {
  const balances = accountNumber ? `The balances of ${accountNumber}` : 'The balances';
  if (status === 'unchecked') return `${balances} cannot be checked, since the file gives fewer than two.`;
  if (status === 'reconciled') return `${balances} add up, from ${opening} to ${closing}.`;
  const { line, expected, found } = breaks[0]!;
  return `${balances} do not add up: line ${line} has ${found} where the amounts give ${expected}.`;
}
