import { isUtf8 } from 'node:buffer';
import { isDeepStrictEqual } from 'node:util';
import type { Reading, ReadingChoices, StatementResult } from '../../../../shared/bank-reading.ts';
import type { Source } from '../../../../shared/config/source.ts';
import type { ReadingCache } from './reading-cache.ts';
import type { Kept } from './register.ts';
import { answerAccount, answersFor, givenChoices } from './user-choices.ts';

/** A statement that counts, and so may speak for others of its layout. */
export interface Witness {
  decided: NonNullable<Kept['decided']>;
  account: string | undefined;
}

type Open = Reading['settled'][number];

const OPEN_CHOICES: Open[] = ['decimal_mark', 'date_order', 'sign'];
const ASKED: Record<string, Open> = {
  'date-order': 'date_order',
  sign: 'sign',
  'decimal-mark': 'decimal_mark',
};

const pick = (choices: ReadingChoices, keys: string[]): ReadingChoices =>
  Object.fromEntries(Object.entries(choices).filter(([key]) => keys.includes(key)));

/** The layout and account to which an answer about this file belongs. */
export function subjectOf(kept: Kept, result: StatementResult) {
  const { layout, accountNumber } =
    result.kind === 'read'
      ? { layout: result.reading.layout, accountNumber: result.accountNumber }
      : result.kind === 'question'
        ? result.question
        : (result.subject ?? { layout: '', accountNumber: null });
  return { layout, account: answerAccount(kept, accountNumber) };
}

function openChoices(result: StatementResult): Open[] {
  if (result.kind === 'read') {
    const { settled, marked } = result.reading;
    return OPEN_CHOICES.filter((choice) => !settled.includes(choice) && !(marked && choice === 'sign'));
  }
  const { code } = result.kind === 'question' ? result.question : result.problem;
  return OPEN_CHOICES.filter((choice) => choice === ASKED[code]);
}

/**
 * What other files prove that would change this reading. Another account's file may be a card's, or from another bank
 * with the same bare layout, so it speaks only of dates and numbers, only under a header, and never lifts a
 * doubt about cents.
 */
function testimony(kept: Kept, result: StatementResult, witnesses: Witness[]): Reading[] {
  const { layout, account } = subjectOf(kept, result);
  const readings = witnesses
    .filter((witness) => witness.decided.reading.layout === layout)
    .map(({ decided: { reading, given, answered }, account: theirs }) => {
      const proven = reading.settled.filter((choice) => !(choice in given || choice in answered));
      const common =
        reading.header_line > 0 && result.kind !== 'refused'
          ? proven.filter((choice) => choice !== 'sign')
          : [];
      return { ...reading, settled: theirs === account ? proven : common };
    });
  const lacksColumns = result.kind === 'refused' && result.problem.code === 'amount-column';
  const matters = (other: Reading) =>
    lacksColumns ||
    openChoices(result).some(
      (choice) =>
        other.settled.includes(choice) &&
        (result.kind !== 'read' || result.reading[choice] !== other[choice]),
    );
  if (!readings.some(matters)) return [];
  const says = (reading: Reading) => JSON.stringify(pick(reading, reading.settled));
  return [...new Map(readings.map((reading) => [says(reading), reading])).values()];
}

/** The encoding saved with the file's layout. In another one its header may read differently, so each is tried. */
async function savedEncoding(
  source: Source,
  kept: Kept,
  cache: ReadingCache,
  given: ReadingChoices,
): Promise<ReadingChoices> {
  const saved = new Set(source.answers?.flatMap(({ encoding }) => encoding ?? []));
  if (given.encoding || saved.size === 0 || isUtf8(cache.bytesOf(kept) ?? new Uint8Array())) return {};
  for (const encoding of saved) {
    // With the options of the reading that follows, so that it finds this one in the cache.
    const result = await cache.read(kept, { choices: { encoding, ...given }, siblings: [] });
    const { layout, account } = subjectOf(kept, result);
    if (answersFor(source, layout, account).encoding === encoding) return { encoding };
  }
  return {};
}

/** Reads a file afresh. What it leaves open is filled by the user's answers, then by other files of its layout. */
async function detect(source: Source, kept: Kept, cache: ReadingCache, witnesses: Witness[]) {
  const given = givenChoices(source, kept);
  let answered = await savedEncoding(source, kept, cache, given);
  let earlier: ReadingChoices = {};
  let siblings: Reading[] = [];
  for (;;) {
    const result = await cache.read(kept, { choices: { ...earlier, ...answered, ...given }, siblings });
    const { layout, account } = subjectOf(kept, result);
    const unused = (key: string) => !(key in given || key in answered || key in earlier);
    const open = openChoices(result).filter(unused);
    const answers = pick(answersFor(source, layout, account), [...open, ...['columns'].filter(unused)]);
    const others = siblings.length === 0 ? testimony(kept, result, witnesses) : [];
    if (Object.keys(answers).length > 0) answered = { ...answered, ...answers };
    else if (others.length > 0) siblings = others;
    else if (result.kind !== 'read' && kept.decided && open.length > 0) {
      // Correcting one choice does not reopen another.
      earlier = { ...earlier, ...pick(kept.decided.reading, open) };
    } else return { result, given, answered };
  }
}

/** Reads a statement as it was saved, unless the user has since chosen otherwise, and saves a new reading in it. */
export async function decideReading(
  source: Source,
  kept: Kept,
  cache: ReadingCache,
  witnesses: Witness[],
): Promise<StatementResult> {
  const { decided } = kept;
  if (decided && isDeepStrictEqual(decided.given, givenChoices(source, kept))) {
    const result = await cache.read(kept, { saved: decided.reading });
    if (result.kind !== 'read') return result;
    const { layout, account } = subjectOf(kept, result);
    const answers = pick(answersFor(source, layout, account), Object.keys(decided.answered));
    if (isDeepStrictEqual(answers, decided.answered)) return result;
  }
  const { result, given, answered } = await detect(source, kept, cache, witnesses);
  if (result.kind === 'read') {
    kept.decided = { reading: result.reading, given, answered };
    cache.refile(kept, { saved: result.reading }, result);
  }
  return result;
}
