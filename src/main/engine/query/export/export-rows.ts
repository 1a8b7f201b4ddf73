import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { ExportFormat } from '../../../../shared/view.ts';
import { quoteName, quoteText } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import type { Sandbox } from '../sandbox.ts';
import { type Selection, slot } from '../selection.ts';
import { writeCsv } from './csv.ts';

type Writer = (db: Duck, selection: Selection, path: string) => Promise<number>;

function writeParquet(db: Duck, { columns, sql }: Selection, path: string): Promise<number> {
  const named = columns.map(({ name, type }, index) => {
    // Parquet has no 128-bit integer, which a sum of integers is, and DuckDB would write a double.
    const value = type.endsWith('HUGEINT') ? `${slot(index)}::DECIMAL(38, 0)` : slot(index);
    return `${value} AS ${quoteName(name)}`;
  });
  return db.run(`COPY (SELECT ${named.join(', ')} FROM (${sql})) TO ${quoteText(path)} (FORMAT parquet)`);
}

const WRITERS: Record<ExportFormat, Writer> = {
  csv: writeCsv,
  parquet: writeParquet,
  xlsx: async (...what) => (await import('./xlsx.ts')).writeXlsx(...what),
};

/** Writes a file inside the sandbox, which can write nowhere else, and lends it to `deliver`. Gives its row count. */
export async function exportRows(
  sandbox: Sandbox,
  selection: Selection,
  format: ExportFormat,
  signal: AbortSignal,
  deliver: (path: string) => Promise<void>,
): Promise<number> {
  const path = join(sandbox.dir, `${randomUUID()}.${format}`);
  try {
    const rows = await sandbox.use(signal, (db) => WRITERS[format](db, selection, path));
    await deliver(path);
    return rows;
  } finally {
    await rm(path, { force: true });
  }
}
