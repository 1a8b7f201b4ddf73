import { randomUUID } from 'node:crypto';
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { readParquet } from 'parquet-wasm/node';
import type { Page, ResultColumn } from '../../../shared/result.ts';
import { quoteText } from '../compile/quote.ts';
import type { Duck } from '../duck.ts';
import { exactText, type Selection, selectionOf, slot } from './selection.ts';

const EXACT_IN_JAVASCRIPT = /^(BOOLEAN|DOUBLE|U?(TINYINT|SMALLINT|INTEGER|BIGINT))$/;

const pageValue = (column: ResultColumn, index: number) =>
  `${EXACT_IN_JAVASCRIPT.test(column.type) ? slot(index) : exactText(slot(index), column)} AS ${slot(index)}`;

/** DuckDB's Node API has no Arrow output, so the rows leave it as a Parquet file in `dir`. */
export async function writePage(db: Duck, { columns, sql }: Selection, dir: string): Promise<Page> {
  const path = join(dir, `${randomUUID()}.parquet`);
  try {
    await db.run(`
        COPY (SELECT ${columns.map(pageValue).join(', ')} FROM (${sql}))
        TO ${quoteText(path)} (FORMAT parquet, COMPRESSION uncompressed)`);
    return { columns, arrow: readParquet(await readFile(path)).intoIPCStream() };
  } finally {
    await rm(path, { force: true });
  }
}

/** A query's rows for a grid, all at once: give the query a LIMIT. `dir` takes a temporary file. */
export const pageOf = async (db: Duck, query: string, dir: string) =>
  writePage(db, await selectionOf(db, query), dir);
