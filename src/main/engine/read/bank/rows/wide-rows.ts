import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import type { ProblemError } from '../../../../../shared/problem.ts';
import { scanAmount } from '../../text/amounts.ts';
import type { Clues } from '../table/clues.ts';
import { cellAt, isDate, isValue, type Row, rowProblem } from '../table/grid.ts';
import { wordColumns } from './descriptions.ts';
import type { RowReader } from './entries.ts';

/**
 * A separator in an unquoted cell moves the later cells along. Words that were cut are joined again; a row in
 * which a number may have been cut is refused.
 */
export function mendWideRow(row: Row, roles: ColumnRoles, { columns, table, choices }: Clues): Row {
  const width = table.headers.length || columns.length;
  const extra = Math.max(0, row.cells.length - columns.length);
  const spills = row.cells.findLastIndex(Boolean) >= width;
  if (extra === 0 && !spills) {
    if (choices.delimiter === ',' && fillsSpareCell(row, roles, table.data))
      throw raggedRow(row, row.cells.length - 1);
    return row;
  }
  if (!isDate(cellAt(row, roles.date)) && !isDate(cellAt(row, roles.date! + extra))) return row;

  const isWords = (cell: string) => cell !== '' && !isValue(cell);
  const cut = wordColumns(roles).find(
    (column) => extra > 0 && row.cells.slice(column - 1, column + extra).every(isWords),
  );
  if (cut) {
    const joined = row.cells.slice(cut - 1, cut + extra).join(`${choices.delimiter ?? ','} `);
    return { ...row, cells: row.cells.toSpliced(cut - 1, extra + 1, joined) };
  }

  const money = [roles.amount, roles.debit, roles.credit, roles.balance].filter((column) => column != null);
  const isCutNumber = (column: number) =>
    /^\D*\d+$/.test(cellAt(row, column)) && /^\d{2,3}(?:\.\d+)?\D*$/.test(cellAt(row, column + 1));
  const isMovedNumber = (column: number) =>
    extra > 0 && spills && scanAmount(cellAt(row, column + extra)) !== null;
  if (!money.some((column) => (choices.delimiter === ',' && isCutNumber(column)) || isMovedNumber(column)))
    return row;
  throw raggedRow(row, width);
}

/** Where rows leave out their empty last cells, `1,250.00` can spill into one without making its row too wide. */
function fillsSpareCell(row: Row, { amount, balance }: ColumnRoles, rows: Row[]): boolean {
  return (
    amount != null &&
    amount + 1 !== balance &&
    /^\d{3}\.\d\d$/.test(cellAt(row, amount + 1)) &&
    /^\D*\d{1,3}$/.test(cellAt(row, amount)) &&
    rows.some(({ cells }) => cells.length < row.cells.length)
  );
}

/** With no header to give the width, decimal commas without quotes leave the cents in a column of their own. */
export function refuseSplitCents({ roles, clues: { columns, table, choices } }: RowReader): void {
  const [amounts, next] = [columns[(roles.amount ?? 0) - 1], columns[roles.amount ?? -1]];
  if (choices.delimiter !== ',' || table.headers.length > 0 || !amounts || next?.filled !== 1) return;
  const holdsCents =
    next.values.every((value) => /^\d\d$/.test(value)) && next.distinct > Math.max(1, next.values.length / 3);
  if (holdsCents && amounts.values.every((value) => /^-?\d+$/.test(value)))
    throw raggedRow(table.data[0]!, columns.length - 1);
}

function raggedRow(row: Row, width: number): ProblemError {
  return rowProblem(row, {
    code: 'ragged-row',
    message: `This row has ${row.cells.length} cells where ${width} were expected, so its amount is uncertain.`,
    hint: 'Put quotes around the cell that holds a separator, or download the file again.',
  });
}
