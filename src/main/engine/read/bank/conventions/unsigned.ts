import { fold } from '../../text/fold.ts';
import type { TableReading } from '../read-table.ts';
import { type Entry, transactionsIn, wordsOf } from '../rows/entries.ts';
import { columnName, withRole } from '../table/columns.ts';
import { cellAt, rowProblem } from '../table/grid.ts';
import { count } from '../tally.ts';
import { phrases } from '../words/vocabulary.ts';
import { statesDirection } from './sign.ts';

/** Holds back a file that prints its few refunds just like its purchases, so that neither sign would read it right. */
export function refuseUnsignedRefunds({ entries, reader, sign }: TableReading): void {
  const { roles, clues } = reader;
  const isAccount = sign.value === 'out-negative' && !sign.rivals;
  if (!roles.amount || clues.choices.sign || isAccount || statesDirection(reader)) return;
  const rows = transactionsIn(entries).filter(({ amount }) => amount !== 0n);
  if (rows.some(({ amount }) => amount < 0n)) return;
  const kinds = withRole(clues.columns, 'type').map(({ number }) => number);
  const comesIn = ({ row }: Entry) => {
    const types = kinds.map((column) => fold(cellAt(row, column)));
    const texts = [...types, ...wordsOf(row, reader).map(fold)];
    return (
      types.some((type) => phrases('flag_in').has(type)) ||
      texts.some((text) => phrases('refund').findIn(text))
    );
  };
  const first = rows.find(comesIn);
  if (!first || count(rows, comesIn) * 2 > rows.length) return;
  throw rowProblem(first.row, {
    code: 'unreadable-direction',
    column: columnName(clues.columns, roles.amount),
    message: 'This row reads like money in, but no amount in the file has a sign that would set it apart.',
    hint: 'Download the transactions in a form with signed amounts, such as OFX. If all rows go one way, choose which (`sign`).',
  });
}
