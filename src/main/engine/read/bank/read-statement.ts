import { basename } from 'node:path';
import type {
  Reading,
  ReadingChoices,
  ReadOptions,
  StatementResult,
} from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { decode } from '../text/decode.ts';
import { findDelimiter } from '../text/delimiter.ts';
import { readRecords } from '../text/records.ts';
import type { Context } from './clues.ts';
import { filledCells, type Row } from './grid.ts';
import { KNOWN_LAYOUTS, type KnownLayout } from './known-layouts.ts';
import { refusalByName, refuseOtherForms } from './other-forms.ts';
import { readGrid } from './read-grid.ts';

/** The last two are taken only to say what to download instead. */
export const STATEMENT_EXTENSIONS = [
  '.csv',
  '.tsv',
  '.txt',
  '.tab',
  '.xlsx',
  '.ofx',
  '.qfx',
  '.qbo',
  '.pdf',
  '.xls',
];

const HEAD_BYTES = 2048;

/** Reads one bank file, or says what must be asked or mended first. The content decides its form, not the name. */
export async function readStatement(
  bytes: Uint8Array,
  fileName: string,
  options: ReadOptions = {},
  knownLayouts: readonly KnownLayout[] = KNOWN_LAYOUTS,
): Promise<StatementResult> {
  const given: ReadingChoices = Object.fromEntries(
    Object.entries(options.choices ?? {}).filter(([, value]) => value !== undefined),
  );
  const saved = stillApplies(options.saved, given);
  const choices = { ...saved, columns: undefined, ...given };
  const context = { fileName: basename(fileName), choices, siblings: options.siblings ?? [], knownLayouts };
  try {
    const result = await readForm(bytes, context, saved);
    if (result.kind === 'refused' && !result.sample)
      throw refusalByName(fileName) ?? new ProblemError(result.problem);
    if (result.kind === 'read' && saved) {
      result.reading.settled = result.reading.settled.filter(
        (key) => saved.settled.includes(key) || key in given,
      );
    }
    return result;
  } catch (error) {
    if (error instanceof ProblemError) return { kind: 'refused', problem: error.problem };
    throw error;
  }
}

/** With another separator or header the saved columns mean nothing. */
function stillApplies(saved: Reading | undefined, given: ReadingChoices): Reading | undefined {
  const changed = (['encoding', 'delimiter', 'header_line'] as const).some(
    (key) => key in given && given[key] !== saved?.[key],
  );
  return changed ? undefined : saved;
}

async function readForm(
  bytes: Uint8Array,
  context: Context,
  saved: Reading | undefined,
): Promise<StatementResult> {
  const head = Buffer.from(bytes.subarray(0, HEAD_BYTES)).toString('latin1');
  if (head.startsWith('PK\x03\x04')) {
    const { readWorkbook } = await import('./xlsx.ts');
    return readGrid({ form: 'xlsx', rows: await readWorkbook(bytes) }, context, saved);
  }
  const isOfx = /OFXHEADER|<OFX>/i.test(head.replaceAll('\0', ''));
  if (!isOfx) refuseOtherForms(head);
  const { text, encoding } = decode(bytes, context.choices.encoding);
  if (isOfx) {
    const { readOfx } = await import('./ofx.ts');
    return { kind: 'read', ...readOfx(text, encoding, context.choices) };
  }
  const content = unwrap(text);
  const delimiter = context.choices.delimiter ?? findDelimiter(content);
  const choices = { ...context.choices, encoding, delimiter };
  return readGrid({ form: 'text', rows: trimmedRows(content, delimiter) }, { ...context, choices }, saved);
}

function trimmedRows(text: string, delimiter: string): Row[] {
  const rows = readRecords(text, delimiter);
  for (const { cells } of rows)
    for (let index = 0; index < cells.length; index++) cells[index] = cells[index]!.trim();
  return rows;
}

/** A spreadsheet that took each line for one cell saves it in quotes. */
function unwrap(text: string): string {
  if (!/^"[^\r\n]*[,;\t][^\r\n]*"[,;]*$/m.test(text.slice(0, HEAD_BYTES))) return text;
  const isWrapped = (rows: Row[]) =>
    rows.every((row) => filledCells(row).length <= 1 && row.endLine === row.line);
  const delimiter = findDelimiter(text);
  if (!isWrapped(readRecords(text.slice(0, HEAD_BYTES), delimiter).slice(0, -1))) return text;
  const rows = readRecords(text, delimiter);
  return isWrapped(rows) ? rows.map(({ cells }) => cells[0] ?? '').join('\n') : text;
}
