import { open, readFile, stat } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import type { Proposal, ProposedColumn } from '../../../shared/api/editor.ts';
import type { ColumnType } from '../../../shared/config/column.ts';
import { freeName } from '../../../shared/free-name.ts';
import { ProblemError, toProblem } from '../../../shared/problem.ts';
import { quotePaths } from '../compile/quote.ts';
import { Duck, openInstance } from '../duck.ts';
import { scratchPath } from '../lake/paths.ts';
import { readStatement } from '../read/bank/read-statement.ts';
import { headerKey } from '../read/csv/layout.ts';
import { decode } from '../read/text/decode.ts';
import { findDelimiter } from '../read/text/delimiter.ts';
import { readRecords } from '../read/text/records.ts';
import type { Observer } from '../run/run-context.ts';
import { guessType, isMoney } from './guess-type.ts';

/** Types are guessed from the start of a file. A later value that does not fit holds the file back. */
const SAMPLE_BYTES = 1024 * 1024;

const FORMATS: Record<string, Proposal['format']> = {
  '.csv': 'csv',
  '.json': 'json',
  '.jsonl': 'json',
  '.ndjson': 'json',
  '.parquet': 'parquet',
};

/** Any other type, such as a list or an object, is left for the user to take apart. */
const SQL_TYPES: [RegExp, ColumnType][] = [
  [/^(VARCHAR|UUID|TIME|U?HUGEINT|UBIGINT)$/, 'string'],
  [/^BOOLEAN$/, 'bool'],
  [/^U?(TINYINT|SMALLINT|INTEGER|BIGINT)$/, 'int64'],
  [/^(FLOAT|DOUBLE)$/, 'float64'],
  [/^DECIMAL\(\d+,\d+\)$/, 'decimal'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP[\w ]*$/, 'timestamp'],
];

/** `Order Date` and `orderDate` as `order_date`, which needs no quotes in a formula or a query. */
function plainName(header: string): string {
  const words = header
    .replace(/(?<=\p{Ll})\p{Lu}/gu, ' $&')
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('_') ?? 'column';
}

async function sampleText(path: string): Promise<string> {
  await using file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(SAMPLE_BYTES));
  const lastLine = bytesRead < SAMPLE_BYTES ? 0 : buffer.lastIndexOf('\n');
  return decode(buffer.subarray(0, lastLine > 0 ? lastLine : bytesRead)).text;
}

/** The header is the first row that is about as full as the fullest, which passes over titles. */
function csvColumns(text: string): ProposedColumn[] {
  const delimiter = findDelimiter(text);
  const rows = readRecords(text, delimiter).map(({ cells }) => cells);
  const filled = rows.map((cells) => cells.filter((cell) => cell.trim()).length);
  const fullest = filled.reduce((a, b) => Math.max(a, b), 0);
  const start = filled.findIndex((count) => count > fullest * 0.6);
  const keys = (rows[start] ?? []).map(headerKey);
  return (rows[start] ?? []).flatMap((cell, index) => {
    if (!cell.trim() || keys.indexOf(keys[index]!) !== keys.lastIndexOf(keys[index]!)) return [];
    const cells = rows.slice(start + 1).map((row) => row[index] ?? '');
    const name = plainName(cell);
    const example = cells.find((value) => value.trim()) ?? '';
    return [{ header: cell.trim(), name, ...guessType(name, cells, delimiter === ','), example }];
  });
}

async function typedColumns(db: Duck, path: string, format: 'json' | 'parquet'): Promise<ProposedColumn[]> {
  const file = `read_${format}(${quotePaths([path])}, hive_partitioning = false)`;
  const described = await db.rows<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${file}`);
  const [first] = await db.rows<Record<string, string | null>>(
    `SELECT COLUMNS(*)::VARCHAR FROM ${file} LIMIT 1`,
  );
  return described.flatMap(({ column_name: header, column_type: sqlType }) => {
    const found = SQL_TYPES.find(([shape]) => shape.test(sqlType))?.[1];
    if (!found) return [];
    const name = plainName(header);
    const type =
      format === 'json' && isMoney(name) && ['int64', 'float64'].includes(found) ? 'decimal' : found;
    const scale = /,(\d+)\)$/.exec(sqlType)?.[1];
    return [{ header, name, type, scale: scale ? Number(scale) : undefined, example: first?.[header] ?? '' }];
  });
}

async function readColumns(lake: string, path: string, format: Proposal['format'], signal: AbortSignal) {
  if (format === 'csv') return csvColumns(await sampleText(path));
  const instance = await openInstance(scratchPath(lake, 'spill'));
  const db = new Duck(instance, signal);
  try {
    return await typedColumns(db, path, format);
  } catch (error) {
    const [cause] = toProblem(error).message.split('\n');
    throw new ProblemError({
      code: 'unreadable-file',
      message: `${basename(path)} cannot be read.`,
      hint: cause,
    });
  } finally {
    await db.close();
    instance.closeSync();
  }
}

/** Looks at a file from anywhere, and says what pipeline would suit it. */
export async function propose(
  { lake, path }: { lake: string; path: string },
  { signal }: Observer,
): Promise<Proposal> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) throw new ProblemError({ code: 'not-found', message: `There is no file ${path}.` });
  const format = FORMATS[extname(path).toLowerCase()];
  const mayBeStatement = (format ?? 'csv') === 'csv' && stats.size <= 8 * SAMPLE_BYTES;
  const statement = mayBeStatement ? await readStatement(await readFile(path), basename(path)) : undefined;
  const isBankFile = statement !== undefined && statement.kind !== 'refused';

  const columns = format ? await readColumns(lake, path, format, signal) : [];
  const taken: string[] = [];
  for (const column of columns) taken.push((column.name = freeName(column.name, taken)));
  if (isBankFile || columns.length > 0) return { isBankFile, format: format ?? 'csv', columns };
  throw new ProblemError({
    code: 'unreadable-file',
    message: `Tarn finds no table in ${basename(path)}.`,
    hint: "Choose a CSV file with a header, a JSON or Parquet file, or a bank's export.",
  });
}
