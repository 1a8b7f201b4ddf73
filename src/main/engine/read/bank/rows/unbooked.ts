import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { fold } from '../../text/fold.ts';
import { memoize } from '../../text/memoize.ts';
import type { Clues } from '../table/clues.ts';
import { type Column, withRole } from '../table/columns.ts';
import { cellAt, isBlank, type Row } from '../table/grid.ts';
import type { Table } from '../table/tables.ts';
import { statusIn, statusOf } from '../words/labels.ts';
import { phrases } from '../words/vocabulary.ts';
import type { RowAmount } from './amount-reader.ts';
import { wordColumns } from './descriptions.ts';

const FOOTER_ROWS = 10;

/** Fewer words than a status column may hold: a row of the type `Reversed` or `Returned` does move money. */
const statusOfType = memoize((text) => {
  const folded = fold(text);
  return phrases('pending_type').has(folded)
    ? 'pending'
    : phrases('declined_type').has(folded)
      ? 'reverted'
      : null;
});

/** Some banks mark a row only at the start or the end of its description or its date. */
const PREFIX = /^[[(]?([\p{L} ]{4,24}?)\s*[-:–)\]]/u;
const SUFFIX = /\(([\p{L} ]{4,24})\)$/u;

function statusInText(text: string) {
  const [start, end] = [PREFIX.exec(text), text.endsWith(')') ? SUFFIX.exec(text) : null];
  return (start && statusOfType(start[1]!)) ?? (end && statusOfType(end[1]!));
}

/** A column such as `Pending` or `Booked` that holds yes and no, with the answer that keeps a row from counting. */
function yesOrNoStatus({ number, header, values }: Column) {
  const status = statusOf(header);
  // One that is never ticked, as `Cleared` may be, is not in use.
  if (!status || !values.some((value) => phrases('yes').has(fold(value)))) return [];
  return status === 'booked'
    ? { number, answer: 'no' as const, status: 'pending' as const }
    : { number, answer: 'yes' as const, status };
}

/** The marks that footnotes such as `* not yet booked` explain. */
function pendingMarks({ sections }: Table): string[] {
  return sections
    .flatMap(({ titles, body }) => [...titles, ...body.slice(-FOOTER_ROWS)])
    .flatMap(({ cells: [note = ''] }) =>
      phrases('pending').findIn(fold(note)) ? (/^\*+/.exec(note) ?? []) : [],
    );
}

/** Gives the status of a row that says, in any of the places where banks put it, that it is not booked. */
export function statusReader(roles: ColumnRoles, { columns, table }: Clues) {
  const numbers = (found: Column[]) => found.map(({ number }) => number);
  // Some put `HOLD` where the reference will be, and the like.
  const ends = [table.data[0], table.data.at(-1)].filter((row) => row !== undefined);
  const borrowed = columns.filter(
    ({ number, role }) =>
      (!role || role === 'id' || role === 'ignore') &&
      !wordColumns(roles).includes(number) &&
      ends.some((row) => statusOf(cellAt(row, number)) === 'pending'),
  );
  const stated = [
    ...numbers(borrowed),
    roles.status,
    roles.date,
    roles.booking_date,
    roles.balance,
    ...numbers(withRole(columns, 'direction')),
  ];
  const types = numbers(withRole(columns, 'type'));
  const held = numbers(withRole(columns, 'held_amount'));
  const worded = [...types, roles.date!, ...wordColumns(roles)];
  const refusals = numbers(withRole(columns, 'refusal'));
  const answers = columns.flatMap(yesOrNoStatus);
  const marks = pendingMarks(table);
  return (row: Row, written: RowAmount): 'pending' | 'reverted' | undefined => {
    for (const column of stated) {
      const cell = cellAt(row, column);
      const status =
        cell === '' || /^[-\d]/.test(cell) ? null : (column === roles.status ? statusIn : statusOf)(cell);
      if (status && status !== 'booked') return status;
    }
    if (refusals.some((column) => !isBlank(cellAt(row, column)))) return 'reverted';
    const answered = answers.find(({ number, answer }) => phrases(answer).has(fold(cellAt(row, number))));
    if (answered) return answered.status;
    for (const column of worded) {
      const cell = cellAt(row, column);
      const status = (types.includes(column) ? statusOfType(cell) : null) ?? statusInText(cell);
      if (status) return status;
    }
    const pending =
      marks.some((mark) => row.cells.includes(mark)) ||
      (written.kind === 'blank' && held.some((column) => cellAt(row, column)));
    return pending ? 'pending' : undefined;
  };
}
