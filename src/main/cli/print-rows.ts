import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { isNumberKind, type ResultColumn } from '../../shared/result.ts';
import { exportRows } from '../engine/query/export/export-rows.ts';
import { jsonRow } from '../engine/query/json-values.ts';
import { type OpenRowset, wholeOf } from '../engine/query/rowset.ts';
import { streamText, type TextRow } from '../engine/query/selection.ts';
import { plain } from './terminal.ts';

/** A longer value is printed whole, but does not widen its column. */
const WIDEST_COLUMN = 60;

/** Waits for a slow reader, and fails with EPIPE when it has gone. */
async function write(text: string, signal: AbortSignal): Promise<void> {
  if (process.stdout.errored) throw process.stdout.errored;
  if (!process.stdout.write(text)) await once(process.stdout, 'drain', { signal });
}

const eachBatch = (result: OpenRowset, signal: AbortSignal, format: (rows: TextRow[]) => string) =>
  result.sandbox.use(signal, (db) => streamText(db, wholeOf(result), (rows) => write(format(rows), signal)));

async function printJsonArray(result: OpenRowset, signal: AbortSignal): Promise<void> {
  let printed = 0;
  const item = (row: TextRow) =>
    `${printed++ > 0 ? ',' : ''}\n${plain(JSON.stringify(jsonRow(row, result.columns)))}`;
  await write('[', signal);
  await eachBatch(result, signal, (rows) => rows.map(item).join(''));
  await write(printed > 0 ? '\n]\n' : ']\n', signal);
}

/** A program at the other end of a pipe gets the text as it is; only a terminal would obey it. */
async function printCsv(result: OpenRowset, signal: AbortSignal): Promise<void> {
  await exportRows(result.sandbox, wholeOf(result), 'csv', signal, async (path) => {
    for await (const text of createReadStream(path, 'utf8') as AsyncIterable<string>) {
      await write(process.stdout.isTTY ? text.split('\n').map(plain).join('\n') : text, signal);
    }
  });
}

/** The columns are as wide as `sample` needs, so that printing can start before the last row is read. */
function tableLayout(columns: readonly ResultColumn[], sample: readonly TextRow[]) {
  const shown = (text: string | null | undefined) => plain(text ?? 'NULL');
  const names = columns.map(({ name }) => name);
  const widths = names.map((name, at) =>
    Math.max(shown(name).length, ...sample.map((row) => Math.min(WIDEST_COLUMN, shown(row[at]).length))),
  );
  const line = (row: TextRow) => {
    const cells = columns.map(({ kind }, at) =>
      shown(row[at])[isNumberKind(kind) ? 'padStart' : 'padEnd'](widths[at]!),
    );
    return `${cells.join('  ').trimEnd()}\n`;
  };
  return { line, heading: line(names) + line(widths.map((width) => '─'.repeat(width))) };
}

async function printTable(result: OpenRowset, signal: AbortSignal): Promise<void> {
  let layout: ReturnType<typeof tableLayout> | undefined;
  await eachBatch(result, signal, (rows) => {
    const heading = layout ? '' : (layout = tableLayout(result.columns, rows)).heading;
    return heading + rows.map(layout.line).join('');
  });
  if (!layout) await write(tableLayout(result.columns, []).heading, signal);
}

export const PRINTERS = { table: printTable, csv: printCsv, json: printJsonArray };
