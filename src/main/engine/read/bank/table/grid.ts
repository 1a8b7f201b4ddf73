import { type Problem, ProblemError } from '../../../../../shared/problem.ts';
import { scanAmount } from '../../text/amounts.ts';
import { scanDate } from '../../text/dates.ts';
import type { TextRecord } from '../../text/records.ts';

/** A record of a text file or a row of a sheet, with its cells trimmed. */
export type Row = TextRecord;

/** Columns are counted from 1, as in a reading. */
export function cellAt(row: Row, column: number | null | undefined): string {
  return column ? (row.cells[column - 1] ?? '') : '';
}

export function filledCells(row: Row): string[] {
  return row.cells.filter((cell) => cell !== '');
}

export function isEmpty(row: Row): boolean {
  return row.cells.every((cell) => cell === '');
}

/** Banks print a dash, or the like, where a column of money has nothing. */
export function isBlank(cell: string): boolean {
  return cell === '' || (cell.length < 5 && /^(?:[-–—*]+|null|n\/a|\p{Sc} ?-?|- ?\p{Sc})$/iu.test(cell));
}

export function isDate(cell: string): boolean {
  const date = scanDate(cell);
  return date !== null && date.style !== 'number';
}

export function isValue(cell: string): boolean {
  return scanAmount(cell) !== null || isDate(cell);
}

/** A date and, apart from it, a number: the least that a transaction has. */
export function looksLikeTransaction(row: Row): boolean {
  const date = row.cells.findIndex(isDate);
  return date !== -1 && row.cells.some((cell, index) => index !== date && scanAmount(cell) !== null);
}

export function notAStatement(reason: string): ProblemError {
  return new ProblemError({
    code: 'not-a-statement',
    message: `This file does not look like a bank statement: ${reason}.`,
    hint: 'Download the account’s transactions as CSV, XLSX or OFX. If this is such a file, correct its reading; if not, skip it.',
  });
}

export function rowProblem(
  row: Row,
  problem: Pick<Problem, 'code' | 'message' | 'hint' | 'column'>,
): ProblemError {
  return new ProblemError({ ...problem, line: row.line });
}
