import { basename } from 'node:path';
import type {
  Reading,
  ReadingChoices,
  ReadOptions,
  StatementResult,
} from '../../../../shared/bank-reading.ts';
import { ProblemError } from '../../../../shared/problem.ts';
import { decode } from '../text/decode.ts';
import { refusalByName, refuseOtherForms } from './forms/other-forms.ts';
import { readDelimited } from './forms/text-form.ts';
import { readGrid } from './read-grid.ts';
import type { Context } from './table/clues.ts';
import { KNOWN_LAYOUTS, type KnownLayout } from './words/known-layouts.ts';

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
    const { readWorkbook } = await import('./forms/xlsx.ts');
    return readGrid({ form: 'xlsx', rows: await readWorkbook(bytes) }, context, saved);
  }
  const isOfx = /OFXHEADER|<OFX>/i.test(head.replaceAll('\0', ''));
  if (!isOfx) refuseOtherForms(head);
  const { text, encoding } = decode(bytes, context.choices.encoding);
  if (isOfx) {
    const { readOfx } = await import('./forms/ofx.ts');
    return { kind: 'read', ...readOfx(text, encoding, context.choices) };
  }
  const { rows, delimiter } = readDelimited(text, context.choices.delimiter);
  const choices = { ...context.choices, encoding, delimiter };
  return readGrid({ form: 'text', rows, openEnded: !/[\r\n]$/.test(text) }, { ...context, choices }, saved);
}
