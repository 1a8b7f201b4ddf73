import writeXlsxFile, { type Cell } from 'write-excel-file/node';
import { ProblemError } from '../../../../shared/problem.ts';
import { isNumberKind, isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import type { Duck } from '../../duck.ts';
import { type Selection, streamText } from '../selection.ts';
import { significantDigits } from '../json-values.ts';

/** A sheet's own limits, and the size beyond which the workbook, which is built in memory, is too large. */
const MOST = { rows: 1_048_575, cellLength: 32_767, digits: 15, cells: 2_000_000 };

/** Times that a sheet can hold: from March 1900, to the millisecond. */
const SHEET_TIME = /^(\d{4}-\d\d-\d\d)(?: (\d\d:\d\d:\d\d(?:\.\d{1,3})?)(?:\+00)?)?$/;
const FIRST_SHEET_DAY = '1900-03-01';

const tooLarge = (message: string) =>
  new ProblemError({ code: 'limit', message, hint: 'Export as CSV or Parquet, or filter the rows first.' });

/** A value that a sheet would change, such as a 19-digit id, is written as text. Text is never a formula. */
function cellOf(text: string | null, { kind, name }: ResultColumn): Cell {
  if (text === null) return null;
  if (text.length > MOST.cellLength)
    throw tooLarge(`A value of "${name}" is too long for a spreadsheet's cell.`);
  if (kind === 'bool') return text === 'true';
  if (isNumberKind(kind) && Number.isFinite(Number(text))) {
    return kind === 'float' || significantDigits(text).length <= MOST.digits ? Number(text) : text;
  }
  const [, day, time] = (isTimeKind(kind) && SHEET_TIME.exec(text)) || [];
  if (!day || day < FIRST_SHEET_DAY) return text;
  return {
    value: new Date(`${day}T${time ?? '00:00'}Z`),
    format: time ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd',
  };
}

export async function writeXlsx(db: Duck, selection: Selection, path: string): Promise<number> {
  const { columns, sql } = selection;
  const mostRows = Math.min(MOST.rows, Math.floor(MOST.cells / columns.length));
  const { table, rows } = await db.keep(`FROM (${sql}) LIMIT ${mostRows + 1}`);
  if (rows > mostRows) {
    throw tooLarge(`An XLSX export of these columns takes at most ${mostRows.toLocaleString('en')} rows.`);
  }
  const sheet: Cell[][] = [columns.map(({ name }) => ({ value: name, fontWeight: 'bold' }))];
  await streamText(db, { columns, sql: `FROM ${table}` }, (batch) => {
    for (const row of batch) sheet.push(columns.map((column, index) => cellOf(row[index] ?? null, column)));
  });
  const widths = columns.map(({ kind }) => ({
    width: kind === 'text' ? 28 : kind === 'timestamp' ? 20 : 13,
  }));
  await writeXlsxFile(sheet, { columns: widths, stickyRowsCount: 1 }).toFile(path);
  return rows;
}
