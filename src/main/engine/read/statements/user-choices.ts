import { posix } from 'node:path';
import { type DateOrder, type ReadingChoices, readingChoices } from '../../../../shared/bank-reading.ts';
import type { FileOptions, Source } from '../../../../shared/config/source.ts';
import { ownOptions } from '../list-files.ts';
import type { Kept, Register } from './register.ts';

/** Subfolders that file statements away by time or state, and name no account. */
const FILING_FOLDER =
  /^(?:(?:19|20)\d\d|\d\d?|q[1-4]|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|archived?|archives|archiv|backups?|old|older|done|imported|processed|downloads?|exports?|statements?)$/i;

/** The account that a file's subfolders name: `rbc/chequing/2026/may.csv` is of `rbc/chequing`. */
export function folderAccount(path: string): string | undefined {
  const naming = (folder: string) =>
    !folder.split(/[ ._-]+/).every((word) => word === '' || FILING_FOLDER.test(word));
  return posix.dirname(path).split('/').filter(naming).join('/') || undefined;
}

const own = <T>(record: Record<string, T> | undefined, key: string) =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

export const renamed = (source: Source, account: string) => own(source.accounts, account) ?? account;

export const correctionKey = (kept: Kept) => kept.formerId ?? kept.id;

export const correctionOf = (source: Source, kept: Kept) => own(source.statements, correctionKey(kept));

/** The account that `files` or a subfolder gives the statement, before any renaming. */
export const accountWord = (kept: Kept) => kept.said?.options.account ?? kept.folder;

export const isSkipped = (source: Source, register: Register, kept: Kept) =>
  ownOptions(source, kept.path)?.skip === true && register.seen[kept.path]?.statement === kept.id;

function dateOrderOf(format: string): DateOrder {
  const first = /%-?([a-z])/i.exec(format)?.[1] ?? '';
  if ('YyF'.includes(first)) return 'ymd';
  return 'mbB'.includes(first) ? 'mdy' : 'dmy';
}

type Options = ReadingChoices & Pick<FileOptions, 'date_format'>;

export function toChoices({ date_format, ...options }: Options = {}): ReadingChoices {
  const chosen = Object.entries(options).filter(([key]) => key in readingChoices.shape);
  return { ...(date_format && { date_order: dateOrderOf(date_format) }), ...Object.fromEntries(chosen) };
}

/** What the user has fixed of a statement's reading: for the source, for its path, or for itself. */
export const givenChoices = (source: Source, kept: Kept): ReadingChoices => ({
  ...toChoices(source.csv),
  ...toChoices(kept.said?.options),
  ...toChoices(correctionOf(source, kept)),
});

/** What an answer is tied to besides the layout. Rows cannot tell yet, since they are what is in question. */
export const answerAccount = (kept: Kept, accountNumber: string | null) =>
  accountWord(kept) ?? accountNumber ?? undefined;

export function answersFor(source: Source, layout: string, account: string | undefined): ReadingChoices {
  const answers = source.answers?.filter((answer) => answer.layout === layout && answer.account === account);
  return toChoices(Object.assign({}, ...(answers ?? [])) as Options);
}
