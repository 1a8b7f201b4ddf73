import type { ColumnRoles } from '../../../../../shared/bank-reading.ts';
import { scanAmount } from '../../text/amounts.ts';
import type { Clues } from '../table/clues.ts';
import { cellAt, isDate, isValue, type Row, rowProblem } from '../table/grid.ts';
import { wordColumns } from './descriptions.ts';

/**
 * A separator in an unquoted cell moves the later cells along. Words that were cut are joined again; a row in
 * which a number may have been cut is refused.
 */
export function mendWideRow(row: Row, roles: ColumnRoles, { columns, table, choices }: Clues): Row {
  const width = table.headers.length || columns.length;
  const extra = Math.max(0, row.cells.length - columns.length);
  const spills = row.cells.findLastIndex(Boolean) >= width;
  if (extra === 0 && !spills) return row;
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
  throw rowProblem(row, {
    code: 'ragged-row',
    message: `This row has ${row.cells.length} cells where the table has ${width} columns, so its amount is uncertain.`,
    hint: 'Put quotes around the cell that holds a separator, or download the file again.',
  });
}
