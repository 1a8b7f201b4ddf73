import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import type { ProblemError } from '../../../../../shared/problem.ts';
import { NO_YEAR } from '../../text/dates.ts';
import type { Clues } from '../table/clues.ts';
import { columnName } from '../table/columns.ts';
import { cellAt, type Row, rowProblem } from '../table/grid.ts';
import type { RowAmount } from './amount-reader.ts';

interface Place {
  clues: Clues;
  roles: ColumnRoles;
  readDate: (cell: string) => string | null;
}

const MEND =
  'Correct the line in the file or download it again. If the columns were misread, say what they mean.';

function quote(cell: string): string {
  return `“${cell.length > 60 ? `${cell.slice(0, 60)}…` : cell}”`;
}

export function unreadableDate(row: Row, { clues, roles, readDate }: Place): ProblemError {
  const cell = cellAt(row, roles.date);
  const column = columnName(clues.columns, roles.date!);
  if (readDate(cell)?.startsWith(NO_YEAR)) {
    const message = `The date ${quote(cell)} has no year, and nothing else in the file settles it.`;
    const hint = 'Put the last day that the file covers in its name, as in `statement-2025-01-31.csv`.';
    return rowProblem(row, { code: 'unreadable-date', column, message, hint });
  }
  const message = cell
    ? `${quote(cell)} cannot be read as a date like the others.`
    : 'This row has an amount but no date.';
  return rowProblem(row, { code: 'unreadable-date', column, message, hint: MEND });
}

export function unreadableAmount(row: Row, written: RowAmount, { clues, roles }: Place): ProblemError {
  if (written.kind === 'undirected') {
    const flag = roles.direction === roles.balance ? '' : cellAt(row, roles.direction);
    return rowProblem(row, {
      code: 'unreadable-direction',
      column: columnName(clues.columns, roles.direction ?? written.column),
      message: `${flag ? `${quote(flag)} does not show` : 'Nothing shows'} whether ${cellAt(row, written.column)} is money in or money out.`,
      hint: 'Download the transactions in a form with signed amounts, such as OFX, or with an opening balance.',
    });
  }
  const column = written.kind === 'blank' ? (roles.amount ?? roles.debit ?? roles.credit)! : written.column;
  const cell = cellAt(row, column);
  return rowProblem(row, {
    code: 'unreadable-amount',
    column: columnName(clues.columns, column),
    message: cell
      ? `${quote(cell)} cannot be read as an amount like the others.`
      : 'This row has a date but no amount.',
    hint: MEND,
  });
}
