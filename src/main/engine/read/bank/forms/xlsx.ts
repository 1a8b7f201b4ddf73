import { strFromU8, unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/universal';
import { LIMITS } from '../../../../../shared/limits.ts';
import { ProblemError } from '../../../../../shared/problem.ts';
import { fitsMark, scanAmount } from '../../text/amounts.ts';
import type { Row } from '../table/grid.ts';

const BYTES_PER_CELL = 16;

/** The rows of all sheets, one after another, with their cells as a bank would print them. */
export async function readWorkbook(bytes: Uint8Array): Promise<Row[]> {
  const cells = (await readSheets(bytes)).flatMap(({ data }): unknown[][] => data);
  const mark = cells.some((row) => row.some(hasDecimalComma)) ? ',' : '.';
  return cells.map((row, index) => ({
    cells: row.map((cell) => print(cell, mark)),
    line: index + 1,
    endLine: index + 1,
  }));
}

async function readSheets(bytes: Uint8Array) {
  try {
    checkSize(bytes);
    return await readXlsxFile(new Uint8Array(bytes).buffer);
  } catch (cause) {
    if (cause instanceof ProblemError) throw cause;
    const message = 'This file is a damaged workbook, or an archive that is no workbook.';
    const hint =
      'Unpack it if it is a ZIP archive; otherwise download it again, as CSV if the bank offers that.';
    throw new ProblemError({ code: 'unsupported-format', message, hint }, { cause });
  }
}

/** Parts are unpacked into buffers of their declared size, so the declared sizes bound the memory. */
function checkSize(bytes: Uint8Array): void {
  let total = 0;
  const sheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      total += originalSize;
      if (total > LIMITS.unpackedXlsxBytes) throw tooLarge();
      return name.includes('worksheets/');
    },
  });
  // A sheet is read as a full rectangle, so one far cell takes as much memory as all that lie before it.
  const cells = Object.values(sheets).reduce((sum, sheet) => sum + rectangle(strFromU8(sheet, true)), 0);
  if (cells * BYTES_PER_CELL > LIMITS.unpackedXlsxBytes) throw tooLarge();
}

function rectangle(sheet: string): number {
  let [width, height] = [1, 0];
  for (const [, letters = '', row] of sheet.matchAll(/\br=["']([A-Z]*)(\d+)/g)) {
    width = Math.max(
      width,
      letters.split('').reduce((column, letter) => column * 26 + letter.charCodeAt(0) - 64, 0),
    );
    height = Math.max(height, Number(row));
  }
  return width * height;
}

function tooLarge(): ProblemError {
  return new ProblemError({
    code: 'limit',
    message: `This workbook unpacks to more than ${LIMITS.unpackedXlsxBytes / 2 ** 20} MiB, which is the most that Tarn reads.`,
    hint: 'Download a shorter period, or CSV.',
  });
}

function hasDecimalComma(cell: unknown): boolean {
  const digits = typeof cell === 'string' ? scanAmount(cell)?.digits : undefined;
  return digits !== undefined && /,\d\d$/.test(digits) && fitsMark(digits, ',');
}

/** Numbers take the decimal mark of the amounts that are stored as text, so that one mark reads both. */
function print(cell: unknown, mark: string): string {
  if (cell instanceof Date) return Number.isNaN(cell.getTime()) ? '#DATE' : printDate(cell);
  if (typeof cell !== 'number') return typeof cell === 'string' ? cell.trim() : '';
  const digits = String(Number(cell.toPrecision(15)));
  // A fourth place keeps 1.234 from being taken for a thousand.
  return digits.replace(/\.\d{3}$/, '$&0').replace('.', mark);
}

/** Serial dates carry rounding errors, which can put midnight a moment before its day. */
function printDate(date: Date): string {
  return new Date(date.getTime() + 500).toISOString().slice(0, 10);
}
