import type { ResultColumn, ValueKind } from '../../../shared/result.ts';
import type { Duck } from '../duck.ts';

const KINDS: [RegExp, ValueKind][] = [
  [/\]$|^(STRUCT|MAP|UNION|JSON)\b/, 'nested'],
  [/^(VARCHAR|ENUM|UUID)\b/, 'text'],
  [/^U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)$/, 'integer'],
  [/^DECIMAL/, 'decimal'],
  [/^(FLOAT|DOUBLE)$/, 'float'],
  [/^BOOLEAN$/, 'bool'],
  [/^DATE$/, 'date'],
  [/^TIMESTAMP/, 'timestamp'],
];

/** A query whose columns go by `slot`, so that no name of the user's can clash with one of ours or DuckDB's. */
export interface Selection {
  columns: ResultColumn[];
  sql: string;
}

export const slot = (index: number) => `c${index}`;
export const slots = (columns: readonly unknown[]) => columns.map((_, index) => slot(index)).join(', ');

export async function describeColumns(db: Duck, query: string): Promise<ResultColumn[]> {
  const described = await db.rows<{ column_name: string; column_type: string }>(`DESCRIBE ${query}`);
  return described.map(({ column_name: name, column_type: type }) => ({
    name,
    type,
    kind: KINDS.find(([pattern]) => pattern.test(type))?.[1] ?? 'other',
  }));
}

export async function selectionOf(db: Duck, query: string): Promise<Selection> {
  const columns = await describeColumns(db, query);
  return { columns, sql: `SELECT * FROM (${query}) AS selected(${slots(columns)})` };
}

/** A value's exact text: every digit, ISO dates, JSON for lists and records. */
export const exactText = (value: string, { kind }: ResultColumn) =>
  `CAST(${kind === 'nested' ? `to_json(${value})` : value} AS VARCHAR)`;

export type TextRow = (string | null)[];

/** Hands over the rows as exact text, a batch at a time, and reads on when `take` is done. */
export function streamText(
  db: Duck,
  { columns, sql }: Selection,
  take: (rows: TextRow[]) => void | Promise<void>,
): Promise<void> {
  const texts = columns.map((column, index) => exactText(slot(index), column));
  return db.use(async (connection) => {
    const result = await connection.stream(`SELECT ${texts.join(', ')} FROM (${sql})`);
    for await (const rows of result.yieldRows()) await take(rows as TextRow[]);
  });
}
